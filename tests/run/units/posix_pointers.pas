{ BaseUnix takes a path as a bare pointer, as libraries pass it to save a conversion. }
{$mode objfpc}{$H+}
uses BaseUnix, Unix;

var
  Name, Other, Folder: AnsiString;
  Short: ShortString;
  Wide: UnicodeString;
  Handle: cint;
  Info: Stat;
  Times: UTimBuf;
  ByName, ByHandle: TStatFS;
  Moment: TTimeVal;
  Listing: PDir;
begin
  Name := 'first';
  Other := 'second';
  Folder := 'folder';
  Handle := FpOpen(Pointer(Name), O_WRONLY or O_CREAT, &600);
  WriteLn(Handle > 0, ' ', FpFStatFS(Handle, @ByHandle), ' ', FpStatFS(Pointer(Name), @ByName));
  WriteLn((ByHandle.bsize > 0) and (ByHandle.bsize = ByName.bsize) and (ByHandle.fstype = ByName.fstype));
  FpClose(Handle);
  WriteLn(FpFStatFS(Handle, @ByHandle), ' ', FpGetErrno = ESysEBADF);
  Times.actime := 1000;
  Times.modtime := 2000;
  WriteLn(FpChmod(Pointer(Name), &640), FpUtime(Pointer(Name), @Times), FpAccess(Pointer(Name), R_OK));
  WriteLn(FpStat(Pointer(Name), Info), ' ', OctStr(Info.st_mode, 3), ' ', Info.st_mtime);
  Short := Name;
  Wide := 'first';
  WriteLn(FpStat(Short, Info), FpStat(Wide, Info), FpStat('first', Info), FpAccess(Name, F_OK));
  WriteLn(FpRename(Pointer(Name), Pointer(Other)), FpLStat(Pointer(Other), @Info), FpRename('second', Name));
  WriteLn(FpRename(PChar(Name), Other), FpUnlink(Pointer(Other)), FpUnlink(Pointer(Other)));
  WriteLn(FpMkdir(Pointer(Folder), &700));
  Listing := FpOpenDir(Pointer(Folder));
  WriteLn(FpCloseDir(Listing^), FpRmdir(Pointer(Folder)), FpChdir(Pointer(Folder)));
  WriteLn(BaseUnix.FpExecv(Pointer(Folder), argv), ' ', FpGetErrno = ESysENOENT);

  { The kernel takes no time before 1970 from anyone, so the clock is safe. }
  Moment.tv_sec := -1;
  Moment.tv_usec := 0;
  WriteLn(FpSetTimeOfDay(@Moment, nil), ' ', FpGetErrno in [ESysEINVAL, ESysEPERM]);
end.
