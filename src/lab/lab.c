#include "lab/lab.h"

#include "input/protect.h"
#include "lab/methods.h"
#include "lab/watchdog.h"
#include "sandbox/command/run.h"
#include "sandbox/test/manifest.h"

static struct sandbox *empty_sandbox(bool strict)
{
	struct schema_policy policy = {.version = version_find(VERSION_DEFAULT, NULL),
				       .strict = strict};

	return sandbox_new(world_new(&policy, 0), packs_new(policy.version));
}

static bool open_sandbox(struct lab *lab, const struct lab_options *options, GError **error)
{
	struct manifest_options how = {
		.strict = options->strict, .keep_imports = !options->strict, .task = options->task};
	g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
	struct world *world;

	lab->sandbox = options->manifest
			       ? manifest_sandbox(options->manifest, &how, warnings, error)
			       : empty_sandbox(options->strict);
	lab_warn_all(lab, warnings);
	if (!lab->sandbox)
		return false;
	world = lab->sandbox->world;
	lab->seed = world->seed;
	lab->sandbox->task = watchdog_task(lab->watchdog);
	if (options->strict) {
		lab->sandbox->unsupported = UNSUPPORTED_ERROR;
	} else {
		world->policy.warn = lab_warn;
		world->policy.data = lab;
	}
	if (lab_reject_unknown_types(lab, world, 0, error))
		return true;
	g_prefix_error(error, "%s: ", options->manifest);
	return false;
}

static bool open_folder(struct lab *lab, const char *given, GError **error)
{
	g_autofree char *dir = NULL;

	if (!given) {
		lab->temporary = temp_folder_new("lab", error);
		if (!lab->temporary)
			return false;
	}
	dir = g_canonicalize_filename(given ?: lab->temporary, NULL);
	if (!g_utf8_validate(dir, -1, NULL))
		return fail(error, ERROR_INPUT, "%s: replies can only name a path that is UTF-8",
			    dir);
	lab->world_dir = g_build_filename(dir, "world", NULL);
	lab->snapshots_dir = g_build_filename(dir, "snapshots", NULL);
	if (given && !protect_check_path(lab->snapshots_dir, error))
		return false;
	if (g_mkdir_with_parents(lab->world_dir, 0777) != 0)
		return fail_errno(error, lab->world_dir);
	return g_mkdir_with_parents(lab->snapshots_dir, 0777) == 0 ||
	       fail_errno(error, lab->snapshots_dir);
}

json_object *lab_call(struct lab *lab, const char *method, json_object *params, GError **error)
{
	json_object *result;

	g_ptr_array_set_size(lab->warnings, 0);
	result = lab_dispatch(lab, method, params, error);
	if (result && lab->warnings->len)
		json_set(result, "warnings", json_new_strings(lab->warnings));
	return result;
}

void lab_answer(struct lab *lab, const struct wire_request *request, GString *reply)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(json_object) result = lab_call(lab, request->method, request->params, &error);
	size_t start = reply->len;

	if (result) {
		wire_append_result(reply, request->id, result);
	} else {
		g_autofree char *message = g_utf8_make_valid(error->message, -1);

		wire_append_error(reply, request->id, NULL, message);
	}
	if (reply->len - start > WIRE_LIMIT) {
		g_string_truncate(reply, start);
		wire_append_error(reply, request->id, NULL,
				  "the reply would be longer than the limit of 16 MiB");
	}
}

static enum server_next handle(const struct wire_request *request, GString *reply, void *data)
{
	struct lab *lab = data;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&lab->lock);

	if (lab->options.intercept)
		return lab->options.intercept(request, reply, lab->options.data);
	lab_answer(lab, request, reply);
	return SERVER_KEEP;
}

struct lab *lab_new(const struct lab_options *options, GError **error)
{
	g_autoptr(lab_t) lab = g_new0(struct lab, 1);

	g_mutex_init(&lab->lock);
	lab->options = *options;
	lab->options.dir = lab->options.manifest = NULL;
	lab->options.task = NULL;
	if (options->seconds <= 0)
		lab->options.seconds = LAB_REQUEST_SECONDS;
	lab->started = g_get_monotonic_time();
	lab->warned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	lab->warnings = g_ptr_array_new_with_free_func(g_free);
	lab->watchdog = watchdog_new(lab->options.seconds);
	lab->server = server_new(options->port, handle, lab, error);
	if (!lab->server || !open_sandbox(lab, options, error) ||
	    !open_folder(lab, options->dir, error))
		return NULL;
	return g_steal_pointer(&lab);
}

void lab_free(struct lab *lab)
{
	if (!lab)
		return;
	watchdog_cancel(lab->watchdog);
	server_free(lab->server);
	g_clear_pointer(&lab->sandbox, sandbox_free);
	watchdog_free(lab->watchdog);
	g_clear_pointer(&lab->temporary, temp_folder_free);
	g_hash_table_unref(lab->warned);
	g_ptr_array_unref(lab->warnings);
	g_free(lab->world_dir);
	g_free(lab->snapshots_dir);
	g_mutex_clear(&lab->lock);
	g_free(lab);
}

void lab_start(struct lab *lab)
{
	server_start(lab->server);
}

void lab_run(struct lab *lab, const struct task *task)
{
	watchdog_follow(lab->watchdog, task);
	server_run(lab->server, task);
	watchdog_follow(lab->watchdog, NULL);
}

unsigned lab_port(const struct lab *lab)
{
	return server_port(lab->server);
}

const char *lab_world_dir(const struct lab *lab)
{
	return lab->world_dir;
}

static json_object *answer_directly(void *data, const char *method, json_object *params,
				    const struct task *task, GError **error)
{
	struct lab *lab = data;
	json_object *result;

	g_mutex_lock(&lab->lock);
	watchdog_follow(lab->watchdog, task);
	result = lab_call(lab, method, params, error);
	watchdog_follow(lab->watchdog, NULL);
	g_mutex_unlock(&lab->lock);
	return result;
}

struct bridge_options lab_bridge_options(struct lab *lab)
{
	return (struct bridge_options){
		.port = lab_port(lab), .own_lab = true, .direct_call = answer_directly, .lab = lab};
}
