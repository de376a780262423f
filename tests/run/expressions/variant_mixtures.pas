{ Variants where a Boolean or a text meets another kind of value. }
program VariantMixtures;

{$mode objfpc}{$H+}

uses SysUtils, Variants;

procedure Show(const Value: Variant);
begin
  WriteLn(VarTypeAsText(VarType(Value)), ' ', VarToStr(Value));
end;

var
  Yes, Seven, Text: Variant;
begin
  Yes := True;
  Seven := Byte(7);
  Text := 'abc';
  WriteLn(Seven = Yes, Yes = Seven, Text = Yes, Yes = 'True');
  Show(Seven and Yes);
  Show(not Seven);
  WriteLn(Format('%s %s', [Seven, Text]));
  Text := 'true';
  Show(not Text);
  for Text in specialize TArray<Variant>.Create('1.5', Null) do
    try
      if VarIsNull(Text) then
        WriteLn(Boolean(Text))
      else
        WriteLn(Integer(Text));
    except
      on E: EVariantError do
        WriteLn(E.Message);
    end;
end.
