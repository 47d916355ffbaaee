/*
 * The argument type `resource`: a predicate, loot table or item modifier. The argument's `text` is
 * its id, or NULL if it is inline SNBT, whose JSON is then in `custom`.
 */
#include <string.h>

#include "base/json.h"
#include "sandbox/command/call.h"
#include "sandbox/predicate/inline.h"

static bool resource_read(const char **cursor, const struct version *version, struct arg *arg,
			  GError **error)
{
	struct nbt *tag;

	if (**cursor != '{' && **cursor != '[') {
		g_autofree char *name = g_strndup(*cursor, strcspn(*cursor, " "));

		arg->text = id_parse(name, "id", error);
		*cursor += arg->text ? strlen(name) : 0;
		return arg->text != NULL;
	}
	if (!version_at_least(version, "1.20.5"))
		return fail(error, ERROR_INPUT, "expected an id: an inline value needs 1.20.5");
	tag = snbt_read(cursor, version->grammar, error);
	arg->custom = tag ? inline_json(tag) : NULL;
	return tag != NULL;
}

static void resource_clear(struct arg *arg)
{
	json_object_put(arg->custom);
}

const struct arg_type resource_arg_type = {
	.name = "resource", .read = resource_read, .clear = resource_clear};
