#include "cli/report/history.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/json.h"
#include "base/number.h"
#include "cli/report/columns.h"
#include "cli/report/output.h"
#include "nbt/snbt.h"
#include "sandbox/test/assert/value.h"

static const char *const state_words[] = {
	[HISTORY_NO_FRAME] = "no frame",
	[HISTORY_ABSENT] = "absent",
	[HISTORY_UNKNOWN] = "unknown",
	[HISTORY_PRESENT] = "present",
};

static const enum record_flag vectors[] = {RECORD_HAS_POS, RECORD_HAS_VEL};

/* NULL if the sample lacks it. */
static const double *vector_of(const struct history_sample *sample, enum record_flag which)
{
	return sample->record.flags & which ? record_vector(&sample->record, which) : NULL;
}

static const struct nbt *value_of(const struct history_sample *sample, size_t path)
{
	return sample->values ? sample->values->pdata[path] : NULL;
}

static char *vector_text(const double *vector)
{
	GString *text = g_string_new(vector ? "" : "-");

	for (int axis = 0; vector && axis < 3; axis++) {
		if (axis)
			g_string_append_c(text, ' ');
		number_append_java(text, vector[axis], false);
	}
	return g_string_free(text, FALSE);
}

/* For g_strfreev: the position, the velocity and each value. */
static char **table_cells(const struct history_report *report, const struct history_sample *sample)
{
	bool present = sample->state == HISTORY_PRESENT;
	GPtrArray *cells = g_ptr_array_new();

	g_ptr_array_add(cells, present ? vector_text(vector_of(sample, RECORD_HAS_POS))
				       : g_strdup(state_words[sample->state]));
	g_ptr_array_add(cells,
			present ? vector_text(vector_of(sample, RECORD_HAS_VEL)) : g_strdup(""));
	for (size_t i = 0; report->paths[i]; i++) {
		const struct nbt *value = value_of(sample, i);

		if (value)
			g_ptr_array_add(cells, snbt_print(value));
		else
			g_ptr_array_add(cells, g_strdup(present ? "-" : ""));
	}
	g_ptr_array_add(cells, NULL);
	return (char **)g_ptr_array_free(cells, FALSE);
}

static void add_line(struct columns *table, const char *step, const char *run,
		     const char *const *cells)
{
	columns_add(table, "%s", step);
	if (run)
		columns_add(table, "%s", run);
	for (; *cells; cells++)
		columns_add(table, "%s", *cells);
}

static void add_row(struct columns *table, const struct history_report *report,
		    const struct history_row *row)
{
	g_autofree char *step = g_strdup_printf("%" PRId64, row->step);
	g_auto(GStrv) a = table_cells(report, &row->sides[0]);
	g_auto(GStrv) b = table_cells(report, &row->sides[1]);

	if (report->sides == 1) {
		add_line(table, step, NULL, (const char *const *)a);
	} else if (g_strv_equal((const char *const *)a, (const char *const *)b)) {
		add_line(table, step, "both", (const char *const *)a);
	} else {
		add_line(table, step, "A", (const char *const *)a);
		add_line(table, "", "B", (const char *const *)b);
	}
}

void report_history(const struct history_report *report)
{
	size_t paths = g_strv_length((char **)report->paths);
	g_autofree char *alignment = g_strnfill(report->sides + G_N_ELEMENTS(vectors) + paths, 'l');
	g_autoptr(columns_t) table = NULL;

	alignment[0] = 'r';
	table = columns_new(alignment);
	add_line(table, "step", report->sides == 2 ? "run" : NULL,
		 (const char *[]){"position", "velocity", NULL});
	for (size_t i = 0; i < paths; i++)
		columns_add(table, "%s", report->paths[i]);
	for (guint i = 0; i < report->history->rows->len; i++)
		add_row(table, report, history_row_at(report->history, i));
	columns_print(table);
}

static void set_sample(json_object *object, const struct history_report *report,
		       const struct history_sample *sample)
{
	const double *pos = vector_of(sample, RECORD_HAS_POS);
	const double *vel = vector_of(sample, RECORD_HAS_VEL);
	json_object *values;

	json_set_string(object, "state", state_words[sample->state]);
	json_set_string(object, "uuid", sample->uuid);
	json_set(object, "pos", pos ? json_new_vector(pos) : NULL);
	json_set(object, "vel", vel ? json_new_vector(vel) : NULL);
	values = json_set_object(object, "values");
	for (size_t i = 0; report->paths[i]; i++) {
		const struct nbt *value = value_of(sample, i);

		json_set(values, report->paths[i], value ? value_to_json(value, false) : NULL);
	}
}

void report_history_json(const struct history_report *report)
{
	say("[");
	for (guint i = 0; i < report->history->rows->len && !output_failed(); i++) {
		const struct history_row *row = history_row_at(report->history, i);
		g_autoptr(json_object) object = json_object_new_object();

		json_set_integer(object, "step", row->step);
		set_sample(object, report, &row->sides[0]);
		if (report->sides == 2)
			set_sample(json_set_object(object, "b"), report, &row->sides[1]);
		say_json_item(object, !i);
	}
	say("]");
}

/* A spreadsheet takes text that starts with = + - or @ for a formula, even in quotes. */
static void append_text_cell(GString *line, const char *text)
{
	g_autoptr(GString) cell = g_string_new(text);
	char first = text[strspn(text, " ")];

	if (first && strchr("=+-@", first))
		g_string_prepend_c(cell, '\'');
	g_string_replace(cell, "\"", "\"\"", 0);
	g_string_append_printf(line, strpbrk(text, ",;\"") ? ",\"%s\"" : ",%s", cell->str);
}

static void append_real_cell(GString *line, double value, bool single)
{
	g_autoptr(GString) text = g_string_new(NULL);

	number_append_java(text, value, single);
	if (isfinite(value))
		g_string_append_printf(line, ",%s", text->str);
	else
		append_text_cell(line, text->str);
}

static void append_value_cell(GString *line, const struct nbt *value)
{
	g_autofree char *snbt = NULL;

	if (!value)
		g_string_append_c(line, ',');
	else if (value->type == NBT_FLOAT || value->type == NBT_DOUBLE)
		append_real_cell(line, value->real, value->type == NBT_FLOAT);
	else if (nbt_is_number(value))
		g_string_append_printf(line, ",%" PRId64, value->integer);
	else if (value->type == NBT_STRING)
		append_text_cell(line, value->text);
	else
		append_text_cell(line, snbt = snbt_print(value));
}

static void append_sample(GString *line, const struct history_report *report,
			  const struct history_sample *sample)
{
	append_text_cell(line, state_words[sample->state]);
	for (size_t i = 0; i < G_N_ELEMENTS(vectors); i++) {
		const double *vector = vector_of(sample, vectors[i]);

		for (int axis = 0; axis < 3; axis++)
			if (vector)
				append_real_cell(line, vector[axis], false);
			else
				g_string_append_c(line, ',');
	}
	for (size_t i = 0; report->paths[i]; i++)
		append_value_cell(line, value_of(sample, i));
}

static void append_names(GString *line, const char *prefix, const char *const *names)
{
	for (; *names; names++) {
		g_autofree char *name = g_strconcat(prefix, *names, NULL);

		append_text_cell(line, name);
	}
}

void report_history_csv(const struct history_report *report)
{
	static const char *const names[] = {"state", "x", "y", "z", "vx", "vy", "vz", NULL};
	g_autoptr(GString) line = g_string_new("step");

	for (int side = 0; side < report->sides; side++) {
		append_names(line, side ? "b." : "", names);
		append_names(line, side ? "b." : "", report->paths);
	}
	say("%s", line->str);
	for (guint i = 0; i < report->history->rows->len && !output_failed(); i++) {
		g_string_printf(line, "%" PRId64, history_row_at(report->history, i)->step);
		for (int side = 0; side < report->sides; side++)
			append_sample(line, report,
				      &history_row_at(report->history, i)->sides[side]);
		say("%s", line->str);
	}
}
