program Unclosed;
begin
  (* never closed // error: this comment has no end
end.
