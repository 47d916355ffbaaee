AC_PREREQ([2.69])
AC_INIT([mcfork], [0.1.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar serial-tests -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
ARFLAGS=cr
AC_SUBST([ARFLAGS])
PKG_PROG_PKG_CONFIG

PKG_CHECK_MODULES([ENGINE], [glib-2.0 >= 2.68 json-c >= 0.15 libcrypto
	libdeflate liblz4 libxxhash libzip])
# libcurl is loaded when a bridge is first used, so the build needs only its header.
PKG_CHECK_MODULES([CURL], [libcurl >= 7.66])
ENGINE_CFLAGS="$ENGINE_CFLAGS $CURL_CFLAGS"
AC_SEARCH_LIBS([dlopen], [dl])
AC_SEARCH_LIBS([unicode_name_character], [unistring], [],
	[AC_MSG_ERROR([libunistring is required (on Debian, libunistring-dev)])])
AC_CHECK_HEADER([xxh_x86dispatch.h], [AC_CHECK_LIB([xxhash], [XXH3_128bits_dispatch],
	[AC_DEFINE([HAVE_XXH3_DISPATCH], [1], [Define if libxxhash can choose its instructions at run time.])])])
PKG_CHECK_MODULES([CURSES], [ncursesw], [],
	[AC_MSG_ERROR([the wide build of ncurses (ncursesw) is required; the narrow one will not do])])
PKG_CHECK_MODULES([CRITERION], [criterion], [have_criterion=yes], [have_criterion=no])
AM_CONDITIONAL([HAVE_CRITERION], [test "$have_criterion" = yes])

STRICT_CFLAGS="-Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes"
STRICT_CFLAGS="$STRICT_CFLAGS -Wvla -Wwrite-strings -Wpointer-arith -Wundef"
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [STRICT_CFLAGS="$STRICT_CFLAGS -Werror"])
AC_SUBST([STRICT_CFLAGS])

AC_ARG_WITH([sanitizers],
	[AS_HELP_STRING([--with-sanitizers=LIST], [build with -fsanitize=LIST, such as address,undefined])],
	[SANITIZER_FLAGS="-fsanitize=$withval -fno-sanitize-recover=all -fno-omit-frame-pointer"])
AC_SUBST([SANITIZER_FLAGS])
AM_CONDITIONAL([THREAD_SANITIZER], [test "$with_sanitizers" = thread])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
