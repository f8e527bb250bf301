AC_INIT([hp2chart], [2.0.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
AC_PROG_RANLIB
AC_SEARCH_LIBS([cbrt], [m])

dnl A running process can be read only on Linux, where elfutils gives the names of its code.
AS_IF([test "$(uname -s)" = Linux], [elfutils='libelf libdw'])
PKG_CHECK_MODULES([DEPS], [glib-2.0 >= 2.68 gobject-2.0 cairo >= 1.16 pangocairo >= 1.44 pangoft2
                           fontconfig jansson >= 2.10 libpng zlib libzstd libdeflate $elfutils])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])

dnl A release carries d3, so that it builds without the package.
AC_ARG_WITH([d3], [AS_HELP_STRING([--with-d3=DIR], [where d3.min.js (version 5) and its LICENSE are])])
AS_IF([test -z "$with_d3" && test -f "$srcdir/vendor/d3/d3.min.js"], [with_d3=`cd "$srcdir/vendor/d3" && pwd`])
AS_IF([test -n "$with_d3"], [D3_SCRIPT=$with_d3/d3.min.js D3_LICENCE=$with_d3/LICENSE],
      [D3_SCRIPT=/usr/share/nodejs/d3/dist/d3.min.js D3_LICENCE=/usr/share/doc/node-d3/copyright])
AS_IF([test -f "$D3_SCRIPT" && test -f "$D3_LICENCE"], [],
      [AC_MSG_ERROR([$D3_SCRIPT or $D3_LICENCE is missing; install node-d3, or give --with-d3])])
AC_SUBST([D3_SCRIPT])
AC_SUBST([D3_LICENCE])

dnl It carries the page's leak rule too, so that it builds with any one C compiler.
AC_ARG_VAR([WASM_CC], [a clang that links for wasm32-wasi, to compile the page's leak rule])
leak_rule=carried
AS_IF([test ! -f "$srcdir/vendor/leak-rule.wasm"], [
    : ${WASM_CC=clang}
    echo '#include <math.h>' >conftest.c
    AS_IF([$WASM_CC --target=wasm32-wasi -nostdlib conftest.c -lc -Wl,--no-entry -o conftest.wasm 2>&AS_MESSAGE_LOG_FD],
          [leak_rule=compiled],
          [leak_rule=none
           AC_MSG_WARN([HTML output is left out, since clang, lld or wasi-libc is missing; every other format is built])])
    rm -f conftest.c conftest.wasm])
AM_CONDITIONAL([COMPILE_LEAK_RULE], [test $leak_rule = compiled])
AM_CONDITIONAL([CARRIED_LEAK_RULE], [test $leak_rule = carried])

dnl The libraries' headers are not held to this project's warnings.
DEPS_CFLAGS=`echo " $DEPS_CFLAGS" | sed 's| -I/| -isystem /|g'`

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
WARNINGS="-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes"
WARNINGS="$WARNINGS -Wformat=2 -Wvla -Wundef -Wwrite-strings -Wdouble-promotion"
AS_IF([test "$enable_werror" = yes], [WARNINGS="$WARNINGS -Werror"])
AC_SUBST([WARNINGS])

dnl The program looks for its fonts beside itself, so that it runs before it is installed.
AC_CONFIG_LINKS([fonts/Inter-Regular.otf:fonts/Inter-Regular.otf
                 fonts/Inter-SemiBold.otf:fonts/Inter-SemiBold.otf])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
