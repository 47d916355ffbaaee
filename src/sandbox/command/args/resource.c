#include "sandbox/command/args/resource.h"

#include <string.h>

#include "base/json.h"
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

json_object *call_resource(const struct call *call, const char *name, enum json_kind kind,
			   const char **path, GError **error)
{
	const struct arg *arg = call_arg(call, name);
	const struct json_file *file =
		arg->text ? packs_json(call->sandbox->packs, kind, arg->text, error) : NULL;

	if (path)
		*path = file ? file->path : "the inline value";
	return file ? file->json : arg->custom;
}
