/* `mcfork import` writes a save's entities as a fork. */
#include "anvil/import.h"

#include <inttypes.h>

#include "anvil/unread.h"
#include "base/text.h"
#include "cli/cli.h"
#include "cli/report/blocks.h"
#include "cli/report/output.h"
#include "cli/report/progress.h"
#include "input/protect.h"

#define CORNERS (FLAG(FROM_BLOCK) | FLAG(TO_BLOCK))
#define REPEATS_SHOWN 20
#define HOLDERS_SHOWN 4

static bool choose_range(const struct flags *flags, struct chunk_range *range, GError **error)
{
	flag_set corners = flags->given & CORNERS;

	if (corners && flags->chunks)
		return fail(error, ERROR_INPUT, "--chunk cannot be combined with --from or --to");
	if (corners && corners != CORNERS)
		return fail(error, ERROR_INPUT, "--from and --to go together");
	if (corners)
		*range = chunk_range_of_blocks(flags->from_block, flags->to_block);
	else
		*range = flags->chunks ? chunk_range_of_list(flags->chunks) : EVERY_CHUNK;
	return true;
}

static bool is_complete(const struct import_report *report)
{
	return !report->damage.count && !report->unread->len;
}

static void warn_of_repeat(const struct uuid_repeat *repeat)
{
	g_autoptr(GString) places = g_string_new(NULL);
	guint shown = MIN(repeat->holders->len, HOLDERS_SHOWN);

	for (guint i = 0; i < shown; i++) {
		const struct uuid_holder *holder =
			&g_array_index(repeat->holders, struct uuid_holder, i);

		g_string_append_printf(places, "%s%s at %.1f %.1f %.1f", i ? ", " : "",
				       text_short_id(holder->type), holder->pos[0], holder->pos[1],
				       holder->pos[2]);
	}
	if (shown < repeat->holders->len)
		g_string_append_printf(places, ", and %u more", repeat->holders->len - shown);
	say_warning("uuid %s is repeated: %s", uuid_format(repeat->uuid).text, places->str);
}

static void warn_of_repeats(const struct import_report *report)
{
	size_t count = uuid_repeats_count(&report->repeats);

	for (size_t i = 0; i < MIN(count, REPEATS_SHOWN); i++)
		warn_of_repeat(report->repeats.list->pdata[i]);
	if (count > REPEATS_SHOWN)
		say_warning("%zu uuids are repeated in all; --json lists them", count);
	if (count && !report->skipped)
		say_warning("the game keeps one entity of a uuid, so this fork cannot be restored "
			    "whole; "
			    "--skip-repeats writes one that can");
}

static void add_repeats_json(json_object *json, const struct uuid_repeats *repeats)
{
	json_object *list = json_set_array(json, "repeatedUuids");

	for (size_t i = 0; i < uuid_repeats_count(repeats); i++) {
		const struct uuid_repeat *repeat = repeats->list->pdata[i];
		json_object *row = json_object_new_object(), *entities;

		json_object_array_add(list, row);
		json_set_string(row, "uuid", uuid_format(repeat->uuid).text);
		entities = json_set_array(row, "entities");
		for (guint n = 0; n < repeat->holders->len; n++) {
			const struct uuid_holder *holder =
				&g_array_index(repeat->holders, struct uuid_holder, n);
			json_object *entity = json_object_new_object();

			json_object_array_add(entities, entity);
			json_set_string(entity, "type", holder->type);
			json_set(entity, "pos", json_new_vector(holder->pos));
		}
	}
}

static void print_json(const struct import_report *report, const char *out)
{
	g_autoptr(json_object) json = json_object_new_object();

	json_set_string(json, "path", out);
	json_set_string(json, "dimension", report->dimension);
	json_set_integer(json, "chunks", (int64_t)report->chunks[SAVE_BLOCKS]);
	json_set_integer(json, "entityChunks", (int64_t)report->chunks[SAVE_ENTITIES]);
	json_set_integer(json, "blocks", (int64_t)report->blocks);
	json_set_integer(json, "blockEntities", (int64_t)report->block_entities);
	json_set_integer(json, "entities", (int64_t)report->entities);
	json_set_string(json, "order", "storage");
	report_damage_json(json, &report->damage);
	json_set(json, "unread", json_new_strings(report->unread));
	json_set_bool(json, "complete", is_complete(report));
	json_set_string(json, "neverRead", SAVE_NEVER_READ);
	add_repeats_json(json, &report->repeats);
	json_set_integer(json, "skipped", (int64_t)report->skipped);
	say_json(json);
}

static void print_report(const struct import_report *report, const struct save *save,
			 const char *out)
{
	say("save: %s (%s)", save->label, report->dimension);
	say("chunks: %zu of blocks, %zu of entities", report->chunks[SAVE_BLOCKS],
	    report->chunks[SAVE_ENTITIES]);
	if (report->oldest != report->newest)
		say("DataVersion: %d to %d", report->oldest, report->newest);
	else if (report->newest)
		say("DataVersion: %d", report->newest);
	say("blocks: %" PRIu64 ", air aside", report->blocks);
	say("block entities: %zu", report->block_entities);
	say("entities: %zu, riders included", report->entities);
	if (report->skipped)
		say("left out for a repeated uuid: %zu", report->skipped);
	say("fork: %s, in storage order, which is not a recorded tick order", out);
	say("never read: %s", SAVE_NEVER_READ);
	say("result: %s", is_complete(report) ? "OK" : "INCOMPLETE");
}

static int run_import(const struct invocation *call, GError **error)
{
	const struct flags *flags = &call->flags;
	struct import_options options = {.dimension = flags->dimension,
					 .repeats = flags->skip_repeats ? REPEATS_SKIPPED
									: REPEATS_LISTED};
	g_auto(import_report_t) report = {0};
	const struct save *save;
	struct progress_thread *bar;
	bool ok;

	if (!flags->out) {
		fail(error, ERROR_INPUT, "import needs --out DIR, where the fork is to go");
		return EXIT_COULD_NOT_TELL;
	}
	if (!fork_check_vacant(flags->out, error) || !protect_check_path(flags->out, error))
		return EXIT_COULD_NOT_TELL;
	if (!choose_range(flags, &options.range, error) ||
	    !(save = input_open_world(call->inputs[0], call->task, error)))
		return EXIT_COULD_NOT_TELL;
	bar = progress_watch("chunks", call->task);
	ok = import_save(save, &options, flags->out, &report, call->task, error);
	progress_unwatch(bar);
	if (!ok)
		return EXIT_COULD_NOT_TELL;
	if (report.warning)
		say_warning("%s", report.warning);
	report_damage(&report.damage, say_warning);
	report_unread(report.unread, say_warning);
	warn_of_repeats(&report);
	if (flags->json)
		print_json(&report, flags->out);
	else
		print_report(&report, save, flags->out);
	return is_complete(&report) ? EXIT_YES : EXIT_FINDING;
}

const struct subcommand import_command = {
	.name = "import",
	.operands = "SAVE --out DIR",
	.min_operands = 1,
	.max_operands = 1,
	.max_inputs = 1,
	.summary = "Write a save's entities as a fork, in storage order.",
	.flags = FLAG(OUT) | FLAG(DIMENSION) | FLAG(CHUNK) | CORNERS | FLAG(SKIP_REPEATS) |
		 FLAG(JSON),
	.run = run_import,
};
