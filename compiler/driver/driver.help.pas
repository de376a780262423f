{ What --help and --version print. docs/command-line.md is the long form. }
unit Driver.Help;

{$mode objfpc}{$H+}

interface

const
  VersionText = 'lathe 0.1.0'#10;

  HelpText =
    'Lathe compiles a Pascal program with its units, and any C files, to one executable or library.'#10 +
    #10 +
    'Usage: lathe [options] FILE... [-o OUT] [-- ARGUMENT...]'#10 +
    #10 +
    'Output'#10 +
    '  -o OUT               where the executable goes (default: FILE less its extension)'#10 +
    '  --run                run the program at once, with the arguments after --'#10 +
    '  -O0 to -O3           how hard to optimize (default: -O2)'#10 +
    '  -g                   add information for debuggers, and backtraces'#10 +
    '  --target=CPU         x86_64, aarch64, riscv64, i386, arm32, riscv32 or xtensa (default: this machine''s)'#10 +
    #10 +
    'Linking; FILE may also be objects (.o), archives (.a) and shared libraries (.so)'#10 +
    '  -c, --shared         write an object, or a shared library'#10 +
    '  -lNAME, -LDIR        link with a library; look for libraries in DIR'#10 +
    '  -fPIC                with -c: the object may go into a shared library'#10 +
    '  -static              prefer archives, and refuse to need a shared library'#10 +
    '  -Wl,-rpath,DIR       have the loader look in DIR; also -Wl,-soname,NAME'#10 +
    '  --sysroot=DIR        look for the system''s headers and libraries under DIR'#10 +
    #10 +
    'Source, as in fpc'#10 +
    '  -FuDIR, -FiDIR       look for units, or include files, in DIR'#10 +
    '  -FEDIR               put the executable in DIR'#10 +
    '  -dNAME, -uNAME       define, or undefine, a conditional symbol'#10 +
    '  -MMODE               fpc, objfpc, delphi, tp or iso'#10 +
    '  -Sa, -Sh, -Sm, ...   assertions, long strings, macros, ...'#10 +
    '  -Cr, -Co, -Ci, -CR   check ranges, overflow, I/O, method calls'#10 +
    '  @FILE                read options from FILE, one a line'#10 +
    #10 +
    'C, as in cc'#10 +
    '  -IDIR, -DNAME[=TEXT] look for headers in DIR; define a macro; also -U, -include and -isystem'#10 +
    '  -E, -M, -MD          only preprocess; only list the headers for make; list them as well'#10 +
    '  -std=STANDARD        c89, c99, c11, c17, or gnu89 to gnu17 (the default)'#10 +
    #10 +
    'Messages'#10 +
    '  --messages=FORM      plain, fpc (as Lazarus reads them) or json'#10 +
    '  -w, -Wno-NAME        hide all warnings, or one'#10 +
    '  -Werror[=NAME]       make all warnings errors, or one'#10 +
    #10 +
    'Dead code'#10 +
    '  --dce-report[=FORM]  what was kept and dropped, as text, json or html'#10 +
    '  --why-live=NAME      the shortest chain of references from the entry'#10 +
    '  --why-removed=F:LINE the pass that removed a line of file F, and the fact that it used'#10 +
    '  --unused             your routines, variables and units that nothing reaches'#10 +
    '  --no-dce             keep every routine and datum'#10 +
    '  --keep-labels        keep the code under labels, for use from a debugger'#10 +
    '  --no-result-trap     a function that sets no result returns zero'#10 +
    #10 +
    'Looking inside'#10 +
    '  --emit=ir            print the optimized IR'#10 +
    '  --emit=asm           print a listing of the machine code'#10 +
    '  --map=FILE           write the address and size of each routine and datum'#10 +
    '  --dump-passes=DIR    write the IR after each pass'#10 +
    '  --opt-limit=N        stop optimizing after N transformations'#10 +
    '  --verify             check the IR and the register allocation as they are made'#10 +
    '  --time               print the time of each phase'#10 +
    '  --runtime=DIR        use this runtime instead of the built-in one'#10 +
    '  --fpc-source=DIR     the source of Free Pascal 3.2.2, for the units of its packages'#10 +
    '  --jobs=N             use at most N threads'#10 +
    '  --help, --version'#10 +
    #10 +
    'The exit status is 0, 1 for a wrong program, 2 for a wrong call, and 70 for a fault of the compiler.'#10;

implementation

end.
