#include "base/error.h"

#include <errno.h>

GQuark mcfork_error_quark(void)
{
	return g_quark_from_static_string("mcfork-error");
}

bool fail(GError **error, enum error_code code, const char *format, ...)
{
	va_list args;

	if (!error)
		return false;
	va_start(args, format);
	g_propagate_error(error, g_error_new_valist(MCFORK_ERROR, code, format, args));
	va_end(args);
	return false;
}

bool fail_errno(GError **error, const char *path)
{
	return fail(error, ERROR_INPUT, "%s: %s", path, g_strerror(errno));
}

bool error_is(const GError *error, enum error_code code)
{
	return g_error_matches(error, MCFORK_ERROR, code);
}
