#include "sandbox/test/assert/family.h"

const struct shape range_shape = {
	.rules = RULES({.key = "equals", .kind = AS_INTEGER, .field = ITSELF},
		       {.key = "min", .kind = AS_INTEGER, .op = OP_MIN, .field = ITSELF},
		       {.key = "max", .kind = AS_INTEGER, .op = OP_MAX, .field = ITSELF}),
	.absent_is_zero = true,
};

const struct shape spawn_shape = {
	.rules = RULES({.key = "pos|position", .kind = AS_VECTOR},
		       {.key = "dimension", .kind = AS_ID}, {.key = "angle", .kind = AS_NUMBER},
		       {.key = "forced", .kind = AS_BOOL}),
};

const char *lookup_name(struct lookup *lookup, const char *key)
{
	const char *name = fields_string(lookup->fields, key, NULL);

	lookup->label = g_strdup(name);
	return name;
}

const char *lookup_id(struct lookup *lookup, const char *key)
{
	const char *id = fields_id(lookup->fields, key, NULL);

	lookup->label = g_strdup(id);
	return id;
}

void lookup_unrecorded(struct lookup *lookup, const char *key, const char *what)
{
	fields_adopt(lookup->fields, key,
		     g_error_new(MCFORK_ERROR, ERROR_UNSUPPORTED,
				 "the sandbox keeps no record of %s", what));
}

const struct cached *lookup_cached(struct lookup *lookup, const char *name,
				   struct nbt *(*build)(struct lookup *lookup))
{
	const struct cached *cached = assertion_cache_find(lookup->scope->cache, name);
	struct nbt *nbt = cached ? NULL : build(lookup);

	return nbt ? assertion_cache_add(lookup->scope->cache, name, nbt) : cached;
}

struct nbt *lookup_logged(struct lookup *lookup,
			  const struct nbt *(*part)(const struct command_log *log))
{
	const struct command_log *log = lookup->scope->recording.log;
	const struct nbt *list = log ? part(log) : NULL;

	if (!list)
		lookup_unrecorded(lookup, NULL, log ? COMMAND_LOG_EXCESS : "the commands that ran");
	return list ? nbt_copy(list) : NULL;
}
