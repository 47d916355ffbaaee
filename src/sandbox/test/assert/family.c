#include "sandbox/test/assert/family.h"

const struct shape range_shape = {
	.rules = RULES({.key = "equals", .kind = AS_INTEGER, .fact = ITSELF},
		       {.key = "min", .kind = AS_INTEGER, .op = OP_MIN, .fact = ITSELF},
		       {.key = "max", .kind = AS_INTEGER, .op = OP_MAX, .fact = ITSELF}),
	.absent_is_zero = true,
};

const struct shape spawn_shape = {
	.rules = RULES({.key = "pos|position", .kind = AS_VECTOR},
		       {.key = "dimension", .kind = AS_ID}, {.key = "angle", .kind = AS_NUMBER},
		       {.key = "forced", .kind = AS_BOOL}),
};

const char *inquiry_name(struct inquiry *inquiry, const char *key)
{
	const char *name = fields_string(inquiry->fields, key, NULL);

	inquiry->subject = g_strdup(name);
	return name;
}

const char *inquiry_id(struct inquiry *inquiry, const char *key)
{
	const char *id = fields_id(inquiry->fields, key, NULL);

	inquiry->subject = g_strdup(id);
	return id;
}

void inquiry_unrecorded(struct inquiry *inquiry, const char *key, const char *what)
{
	fields_adopt(inquiry->fields, key,
		     g_error_new(MCFORK_ERROR, ERROR_UNSUPPORTED,
				 "the sandbox keeps no record of %s", what));
}
