{ The types of the filers, which write and read components, and of their drivers. }

  TFilerFlag = (ffInherited, ffChildPos, ffInline);
  TFilerFlags = set of TFilerFlag;
  TValueType = (vaNull, vaList, vaInt8, vaInt16, vaInt32, vaExtended, vaString, vaIdent, vaFalse, vaTrue, vaBinary,
    vaSet, vaLString, vaNil, vaCollection, vaSingle, vaCurrency, vaDate, vaWString, vaInt64, vaUTF8String, vaUString,
    vaQWord);
  TReaderProc = procedure(Reader: TReader) of object;
  TWriterProc = procedure(Writer: TWriter) of object;
  TStreamProc = procedure(Stream: TStream) of object;

  TFiler = class(TObject)
  private
    FRoot, FLookupRoot: TComponent;
    FAncestor: TPersistent;
    FIgnoreChildren: Boolean;
  protected
    procedure SetRoot(ARoot: TComponent); virtual;
  public
    procedure DefineProperty(const Name: AnsiString; ReadData: TReaderProc; WriteData: TWriterProc;
      HasData: Boolean); virtual; abstract;
    procedure DefineBinaryProperty(const Name: AnsiString; ReadData, WriteData: TStreamProc;
      HasData: Boolean); virtual; abstract;
    procedure FlushBuffer; virtual; abstract;
    property Root: TComponent read FRoot write SetRoot;
    { The root, or the inline component within it, whose names are in force. }
    property LookupRoot: TComponent read FLookupRoot;
    property Ancestor: TPersistent read FAncestor write FAncestor;
    property IgnoreChildren: Boolean read FIgnoreChildren write FIgnoreChildren;
  end;

  { A driver knows a format. Those that read a value expect its kind to have been read, but for SkipValue. }
  TAbstractObjectReader = class
    procedure FlushBuffer; virtual;
    function NextValue: TValueType; virtual; abstract;
    function ReadValue: TValueType; virtual; abstract;
    procedure BeginRootComponent; virtual; abstract;
    procedure BeginComponent(var Flags: TFilerFlags; var ChildPos: Integer; var CompClassName, CompName: AnsiString);
      virtual; abstract;
    function BeginProperty: AnsiString; virtual; abstract;
    procedure Read(var Buffer; Count: LongInt); virtual; abstract;
    procedure ReadBinary(const DestData: TMemoryStream); virtual; abstract;
    function ReadFloat: Extended; virtual; abstract;
    function ReadSingle: Single; virtual; abstract;
    function ReadDate: TDateTime; virtual; abstract;
    function ReadCurrency: Currency; virtual; abstract;
    function ReadIdent(ValueType: TValueType): AnsiString; virtual; abstract;
    function ReadInt8: ShortInt; virtual; abstract;
    function ReadInt16: SmallInt; virtual; abstract;
    function ReadInt32: LongInt; virtual; abstract;
    function ReadInt64: Int64; virtual; abstract;
    function ReadSet(EnumType: Pointer): Integer; virtual; abstract;
    procedure ReadSignature; virtual; abstract;
    function ReadStr: AnsiString; virtual; abstract;
    function ReadString(StringType: TValueType): AnsiString; virtual; abstract;
    function ReadWideString: WideString; virtual; abstract;
    function ReadUnicodeString: UnicodeString; virtual; abstract;
    procedure SkipComponent(SkipComponentInfos: Boolean); virtual; abstract;
    procedure SkipValue; virtual; abstract;
  end;

  TAbstractObjectWriter = class
    procedure FlushBuffer; virtual;
    procedure BeginCollection; virtual; abstract;
    procedure BeginComponent(Component: TComponent; Flags: TFilerFlags; ChildPos: Integer); virtual; abstract;
    procedure WriteSignature; virtual; abstract;
    procedure BeginList; virtual; abstract;
    procedure EndList; virtual; abstract;
    procedure BeginProperty(const PropName: AnsiString); virtual; abstract;
    procedure EndProperty; virtual; abstract;
    procedure Write(const Buffer; Count: LongInt); virtual; abstract;
    procedure WriteBinary(const Buffer; Count: LongInt); virtual; abstract;
    procedure WriteBoolean(Value: Boolean); virtual; abstract;
    procedure WriteFloat(const Value: Extended); virtual; abstract;
    procedure WriteSingle(const Value: Single); virtual; abstract;
    procedure WriteDate(const Value: TDateTime); virtual; abstract;
    procedure WriteCurrency(const Value: Currency); virtual; abstract;
    procedure WriteIdent(const Ident: AnsiString); virtual; abstract;
    procedure WriteInteger(Value: Int64); virtual; abstract;
    procedure WriteUInt64(Value: QWord); virtual; abstract;
    procedure WriteVariant(const Value: Variant); virtual; abstract;
    procedure WriteMethodName(const Name: AnsiString); virtual; abstract;
    procedure WriteSet(Value: LongInt; SetType: Pointer); virtual; abstract;
    procedure WriteString(const Value: AnsiString); virtual; abstract;
    procedure WriteWideString(const Value: WideString); virtual; abstract;
    procedure WriteUnicodeString(const Value: UnicodeString); virtual; abstract;
  end;

  TFindMethodEvent = procedure(Reader: TReader; const MethodName: AnsiString; var Address: CodePointer;
    var Error: Boolean) of object;
  TSetMethodPropertyEvent = procedure(Reader: TReader; Instance: TPersistent; PropInfo: PPropInfo;
    const TheMethodName: AnsiString; var Handled: Boolean) of object;
  TSetNameEvent = procedure(Reader: TReader; Component: TComponent; var Name: AnsiString) of object;
  TReferenceNameEvent = procedure(Reader: TReader; var Name: AnsiString) of object;
  TAncestorNotFoundEvent = procedure(Reader: TReader; const ComponentName: AnsiString;
    ComponentClass: TPersistentClass; var Component: TComponent) of object;
  TReadComponentsProc = procedure(Component: TComponent) of object;
  TReaderError = procedure(Reader: TReader; const Message: AnsiString; var Handled: Boolean) of object;
  TPropertyNotFoundEvent = procedure(Reader: TReader; Instance: TPersistent; var PropName: AnsiString;
    IsPath: Boolean; var Handled, Skip: Boolean) of object;
  TFindComponentClassEvent = procedure(Reader: TReader; const ClassName: AnsiString;
    var ComponentClass: TComponentClass) of object;
  TCreateComponentEvent = procedure(Reader: TReader; ComponentClass: TComponentClass;
    var Component: TComponent) of object;
  TReadWriteStringPropertyEvent = procedure(Sender: TObject; const Instance: TPersistent; PropInfo: PPropInfo;
    var Content: AnsiString) of object;
  TFindAncestorEvent = procedure(Writer: TWriter; Component: TComponent; const Name: AnsiString;
    var Ancestor, RootAncestor: TComponent) of object;
  TWriteMethodPropertyEvent = procedure(Writer: TWriter; Instance: TPersistent; PropInfo: PPropInfo;
    const MethodValue, DefMethodValue: TMethod; var Handled: Boolean) of object;

  { A property that names a component, which may not have been read yet. }
  TComponentReference = record
    Root: TComponent;
    Holder: TPersistent;
    Info: PPropInfo;
    Name: AnsiString;
  end;

  TReader = class(TFiler)
  private
    FDriver: TAbstractObjectReader;
    FOwner, FParent: TComponent;
    FReferences: array of TComponentReference;
    FLoaded: array of TComponent;
    FPropName: AnsiString;
    FCanHandleExceptions: Boolean;
    FOnError: TReaderError;
    FOnPropertyNotFound: TPropertyNotFoundEvent;
    FOnFindMethod: TFindMethodEvent;
    FOnSetMethodProperty: TSetMethodPropertyEvent;
    FOnSetName: TSetNameEvent;
    FOnReferenceName: TReferenceNameEvent;
    FOnAncestorNotFound: TAncestorNotFoundEvent;
    FOnCreateComponent: TCreateComponentEvent;
    FOnFindComponentClass: TFindComponentClassEvent;
    FOnReadStringProperty: TReadWriteStringPropertyEvent;
    function Seeks(const Name: AnsiString): Boolean;
    function IsMissingHandled(Instance: TPersistent; IsPath: Boolean): Boolean;
    procedure ReadPropertyAt(Instance: TPersistent; const Path: AnsiString);
    procedure ReadMethodProperty(Instance: TPersistent; Info: PPropInfo);
    procedure ReadObjectProperty(Instance: TPersistent; Info: PPropInfo);
    function ComponentClassNamed(const Name: AnsiString): TComponentClass;
    function ComponentFor(Flags: TFilerFlags; const Kind, Name: AnsiString): TComponent;
    procedure ReadContents(Component: TComponent);
    procedure FinishLoading;
  protected
    function Error(const Message: AnsiString): Boolean; virtual;
    function FindMethod(ARoot: TComponent; const AMethodName: AnsiString): CodePointer; virtual;
    procedure ReadProperty(AInstance: TPersistent);
    procedure ReadPropValue(Instance: TPersistent; PropInfo: Pointer);
    procedure PropertyError;
    procedure ReadData(Instance: TComponent);
    function CreateDriver(Stream: TStream; BufferSize: Integer): TAbstractObjectReader; virtual;
    property PropName: AnsiString read FPropName;
    property CanHandleExceptions: Boolean read FCanHandleExceptions;
  public
    constructor Create(Stream: TStream; BufferSize: Integer);
    destructor Destroy; override;
    procedure FlushBuffer; override;
    procedure DefineProperty(const Name: AnsiString; AReadData: TReaderProc; WriteData: TWriterProc;
      HasData: Boolean); override;
    procedure DefineBinaryProperty(const Name: AnsiString; AReadData, WriteData: TStreamProc; HasData: Boolean);
      override;
    procedure BeginReferences;
    procedure FixupReferences;
    procedure EndReferences;
    procedure Read(var Buffer; Count: LongInt); virtual;
    function NextValue: TValueType;
    function ReadValue: TValueType;
    procedure CheckValue(Value: TValueType);
    procedure CopyValue(Writer: TWriter);
    function EndOfList: Boolean;
    procedure ReadSignature;
    procedure ReadListBegin;
    procedure ReadListEnd;
    function ReadBoolean: Boolean;
    function ReadChar: Char;
    function ReadWideChar: WideChar;
    function ReadUnicodeChar: UnicodeChar;
    function ReadInteger: LongInt;
    function ReadInt64: Int64;
    function ReadFloat: Extended;
    function ReadSingle: Single;
    function ReadCurrency: Currency;
    function ReadDate: TDateTime;
    function ReadIdent: AnsiString;
    function ReadSet(EnumType: Pointer): Integer;
    function ReadString: AnsiString;
    function ReadUnicodeString: UnicodeString;
    function ReadWideString: WideString;
    function ReadVariant: Variant;
    procedure ReadCollection(Collection: TCollection);
    function ReadComponent(Component: TComponent): TComponent;
    procedure ReadComponents(AOwner, AParent: TComponent; Proc: TReadComponentsProc);
    function ReadRootComponent(ARoot: TComponent): TComponent;
    property Driver: TAbstractObjectReader read FDriver;
    property Owner: TComponent read FOwner write FOwner;
    property Parent: TComponent read FParent write FParent;
    property OnError: TReaderError read FOnError write FOnError;
    property OnPropertyNotFound: TPropertyNotFoundEvent read FOnPropertyNotFound write FOnPropertyNotFound;
    property OnFindMethod: TFindMethodEvent read FOnFindMethod write FOnFindMethod;
    property OnSetMethodProperty: TSetMethodPropertyEvent read FOnSetMethodProperty write FOnSetMethodProperty;
    property OnSetName: TSetNameEvent read FOnSetName write FOnSetName;
    property OnReferenceName: TReferenceNameEvent read FOnReferenceName write FOnReferenceName;
    property OnAncestorNotFound: TAncestorNotFoundEvent read FOnAncestorNotFound write FOnAncestorNotFound;
    property OnCreateComponent: TCreateComponentEvent read FOnCreateComponent write FOnCreateComponent;
    property OnFindComponentClass: TFindComponentClassEvent read FOnFindComponentClass write FOnFindComponentClass;
    property OnReadStringProperty: TReadWriteStringPropertyEvent read FOnReadStringProperty
      write FOnReadStringProperty;
  end;

  { What the children of the component that is being written are compared with. }
  TAncestry = record
    Children: array of TComponent;
    Root: TComponent;
    IsKnown: Boolean;
    { The number of children written, and the place among Children of the present one's ancestor, or -1. }
    Position, AncestorPosition: Integer;
  end;

  TWriter = class(TFiler)
  private
    FDriver: TAbstractObjectWriter;
    FOwnsDriver: Boolean;
    FRootAncestor: TComponent;
    FAncestry: TAncestry;
    FPropertyPath: AnsiString;
    FOnFindAncestor: TFindAncestorEvent;
    FOnWriteMethodProperty: TWriteMethodPropertyEvent;
    FOnWriteStringProperty: TReadWriteStringPropertyEvent;
    procedure AddAncestor(Child: TComponent);
    procedure ChooseAncestor(Component: TComponent);
    procedure WriteData(Instance: TComponent);
    procedure WritePlainValue(Instance: TPersistent; Info: PPropInfo);
    procedure WriteMethodProperty(Instance, Original: TPersistent; Info: PPropInfo);
    procedure WriteReference(Value, Original: TComponent; const Name: AnsiString);
    procedure WritePart(Value, Original: TPersistent; const Name: AnsiString);
  protected
    procedure SetRoot(ARoot: TComponent); override;
    procedure WriteBinary(AWriteData: TStreamProc);
    procedure WriteProperty(Instance: TPersistent; PropInfo: Pointer);
    procedure WriteProperties(Instance: TPersistent);
    procedure WriteChildren(Component: TComponent);
    function CreateDriver(Stream: TStream; BufferSize: Integer): TAbstractObjectWriter; virtual;
  public
    constructor Create(ADriver: TAbstractObjectWriter); overload;
    constructor Create(Stream: TStream; BufferSize: Integer); overload;
    destructor Destroy; override;
    procedure FlushBuffer; override;
    procedure DefineProperty(const Name: AnsiString; ReadData: TReaderProc; AWriteData: TWriterProc;
      HasData: Boolean); override;
    procedure DefineBinaryProperty(const Name: AnsiString; ReadData, AWriteData: TStreamProc; HasData: Boolean);
      override;
    procedure Write(const Buffer; Count: LongInt); virtual;
    procedure WriteSignature;
    procedure WriteListBegin;
    procedure WriteListEnd;
    procedure WriteBoolean(Value: Boolean);
    procedure WriteChar(Value: Char);
    procedure WriteWideChar(Value: WideChar);
    procedure WriteInteger(Value: Int64); overload;
    procedure WriteFloat(const Value: Extended);
    procedure WriteSingle(const Value: Single);
    procedure WriteCurrency(const Value: Currency);
    procedure WriteDate(const Value: TDateTime);
    procedure WriteIdent(const Ident: AnsiString);
    procedure WriteSet(Value: LongInt; SetType: Pointer);
    procedure WriteString(const Value: AnsiString);
    procedure WriteUnicodeString(const Value: UnicodeString);
    procedure WriteWideString(const Value: WideString);
    procedure WriteVariant(const Value: Variant);
    procedure WriteCollection(Value: TCollection);
    procedure WriteComponent(Component: TComponent);
    procedure WriteDescendent(ARoot, AAncestor: TComponent);
    procedure WriteRootComponent(ARoot: TComponent);
    property Driver: TAbstractObjectWriter read FDriver;
    property PropertyPath: AnsiString read FPropertyPath;
    property RootAncestor: TComponent read FRootAncestor write FRootAncestor;
    property OnFindAncestor: TFindAncestorEvent read FOnFindAncestor write FOnFindAncestor;
    property OnWriteMethodProperty: TWriteMethodPropertyEvent read FOnWriteMethodProperty
      write FOnWriteMethodProperty;
    property OnWriteStringProperty: TReadWriteStringPropertyEvent read FOnWriteStringProperty
      write FOnWriteStringProperty;
  end;
