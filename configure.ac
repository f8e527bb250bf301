AC_INIT([hp2chart], [1.0.0])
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

PKG_CHECK_MODULES([DEPS], [glib-2.0 >= 2.68 gobject-2.0 cairo >= 1.16 pangocairo >= 1.44 pangoft2
                           fontconfig jansson >= 2.10 libpng zlib libzstd])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])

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
