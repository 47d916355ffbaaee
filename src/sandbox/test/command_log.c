#include "sandbox/test/command_log.h"

#include <string.h>

#include "sandbox/command/observer.h"
#include "sandbox/test/snapshot.h"
#include "sandbox/test/world_nbt.h"

const char *const command_log_data_commands[] = {"data modify", "data merge", "data remove", NULL};

struct open_entry {
	struct nbt *entry;  /* borrowed from the list; NULL past a limit */
	struct nbt *before; /* the state, if changes are wanted */
	size_t first_output, first_data_output;
	bool replied;
};

struct command_log {
	struct observer observer;
	struct sandbox *sandbox;
	bool changes, overflowed;
	size_t bytes;
	struct nbt *entries, *data_outputs;
	GArray *open; /* of struct open_entry, the outermost first */
};

static struct open_entry *innermost(const struct command_log *log)
{
	return &g_array_index(log->open, struct open_entry, log->open->len - 1);
}

/* Sets a string member, and counts it against the limit. */
static void put_text(struct command_log *log, struct nbt *nbt, const char *key, const char *text)
{
	nbt_set_text(nbt, key, text);
	log->bytes += strlen(text);
	log->overflowed |= log->bytes > (size_t)COMMAND_LOG_MEGABYTES << 20;
}

/* Lists each function on the call stack once, the outermost first. */
static void put_functions(struct command_log *log, struct nbt *entry,
			  const struct running_line *line)
{
	const struct nbt *outer = line->caller ? nbt_get(innermost(log)->entry, "functions") : NULL;
	struct nbt *ids = nbt_set(entry, "functions", outer ? nbt_copy(outer) : nbt_new(NBT_LIST));
	bool is_listed = !line->function;

	for (size_t i = 0; i < ids->count; i++) {
		is_listed = is_listed || strcmp(ids->items[i]->text, line->function->id) == 0;
		log->bytes += strlen(ids->items[i]->text);
	}
	if (!is_listed)
		nbt_append(ids, nbt_new_string(line->function->id));
}

static struct nbt *add_entry(struct command_log *log, const struct running_line *line)
{
	g_autofree char *root = g_strndup(line->text, strcspn(line->text, " "));
	g_autoptr(GString) executor = g_string_new(NULL);
	struct nbt *entry = nbt_new(NBT_COMPOUND);

	line_append_executor(executor, line);
	put_functions(log, entry, line);
	put_text(log, entry, "command", line->text);
	put_text(log, entry, "root", root);
	put_text(log, entry, "executor", executor->str);
	put_integer(entry, "tick", log->sandbox->world->game_time);
	if (line->function) {
		put_text(log, entry, "file", line->function->path);
		put_integer(entry, "line", line_number(line));
	}
	nbt_append(log->entries, entry);
	return entry;
}

static void on_begin(struct observer *observer, const struct running_line *line)
{
	struct command_log *log = (struct command_log *)observer;
	struct open_entry open = {.first_output = log->sandbox->world->outputs->len,
				  .first_data_output = log->data_outputs->count};

	log->overflowed |= log->entries->count >= COMMAND_LOG_LIMIT;
	if (!log->overflowed) {
		open.entry = add_entry(log, line);
		open.before = log->changes ? snapshot_state(log->sandbox) : NULL;
	}
	g_array_append_val(log->open, open);
}

static void add_data_output(struct command_log *log, const char *command, int32_t changed)
{
	g_autofree char *text = g_strdup_printf("%d", changed);
	struct nbt *output = nbt_new(NBT_COMPOUND);

	nbt_set_text(output, "command", command);
	nbt_set_text(output, "channel", "data");
	nbt_set_text(output, "text", text);
	put_integer(nbt_set(output, "payload", nbt_new(NBT_COMPOUND)), "changed", changed);
	nbt_append(log->data_outputs, output);
	log->overflowed |= log->data_outputs->count > COMMAND_LOG_LIMIT;
}

static void on_reply(struct observer *observer, const struct call *call, const char *text)
{
	struct command_log *log = (struct command_log *)observer;

	if (log->overflowed)
		return;
	innermost(log)->replied |= !call->chain;
	put_text(log, innermost(log)->entry, "reply", text);
	for (const char *const *name = command_log_data_commands; *name; name++)
		if (g_str_has_prefix(call->command->form->pattern, *name))
			add_data_output(log, *name, call->outcome.result);
}

static void put_outputs(struct command_log *log, const struct open_entry *open)
{
	const GPtrArray *outputs = log->sandbox->world->outputs;
	struct nbt *shown = nbt_set(open->entry, "shown", nbt_new(NBT_LIST));

	for (size_t i = open->first_output; i < outputs->len && !log->overflowed; i++) {
		const struct output *output = outputs->pdata[i];

		nbt_append(shown, nbt_of_output(output));
		log->bytes += sizeof(*output) + strlen(output->text);
	}
	put_integer(open->entry, "outputs",
		    (int64_t)(shown->count + log->data_outputs->count - open->first_data_output));
}

static void put_changes(struct command_log *log, const struct open_entry *open)
{
	g_autoptr(nbt_t) after = snapshot_state(log->sandbox);
	struct nbt *changes = nbt_set(open->entry, "diffs", snapshot_diff(open->before, after));

	put_flag(open->entry, "hasDiff", changes->count > 0);
	for (size_t i = 0; i < changes->count; i++)
		log->bytes += strlen(nbt_get_string(changes->items[i], "text"));
}

static void on_end(struct observer *observer, const struct running_line *line G_GNUC_UNUSED,
		   const struct tally *tally, const GError *problem)
{
	struct command_log *log = (struct command_log *)observer;
	struct open_entry *open = innermost(log);

	if (!log->overflowed) {
		/* A function with no `return` has no outcome, yet it ran. */
		put_flag(open->entry, "success",
			 !problem && (tally->ended ? tally->outcome.success : open->replied));
		put_integer(open->entry, "result", tally->outcome.result);
		put_outputs(log, open);
		if (open->before)
			put_changes(log, open);
		if (problem)
			put_text(log, open->entry, "reply", problem->message);
	}
	nbt_free(open->before);
	g_array_set_size(log->open, log->open->len - 1);
}

static void command_log_free(void *data)
{
	struct command_log *log = data;

	nbt_free(log->entries);
	nbt_free(log->data_outputs);
	g_array_unref(log->open);
	g_free(log);
}

void command_log_clear(struct command_log *log)
{
	nbt_free(log->entries);
	nbt_free(log->data_outputs);
	log->entries = nbt_new(NBT_LIST);
	log->data_outputs = nbt_new(NBT_LIST);
	log->overflowed = false;
	log->bytes = 0;
}

struct command_log *command_log_start(struct sandbox *sandbox, bool changes)
{
	struct command_log *log = g_new(struct command_log, 1);

	*log = (struct command_log){
		.observer = {.begin = on_begin,
			     .reply = on_reply,
			     .end = on_end,
			     .free = command_log_free},
		.sandbox = sandbox,
		.changes = changes,
		.open = g_array_new(FALSE, FALSE, sizeof(struct open_entry)),
	};
	command_log_clear(log);
	observer_add(sandbox, &log->observer);
	return log;
}

const struct nbt *command_log_entries(const struct command_log *log)
{
	return log->overflowed ? NULL : log->entries;
}

const struct nbt *command_log_data_outputs(const struct command_log *log)
{
	return log->overflowed ? NULL : log->data_outputs;
}
