/* Runs the Lua on its standard input. */
#include "lauxlib.h"
#include "lualib.h"

int main(void) {
  lua_State *state = luaL_newstate();
  luaL_openlibs(state);
  if (luaL_dofile(state, NULL))
    return puts(lua_tostring(state, -1)), 1;
  lua_close(state);
}
