#include "fork/table.h"

#include <stdlib.h>
#include <string.h>

void table_init(struct table *table)
{
	*table = (struct table){
		.types = g_array_new(FALSE, FALSE, sizeof(struct type_count)),
		.type_numbers = g_hash_table_new(g_str_hash, g_str_equal),
		.issues = g_array_new(FALSE, FALSE, sizeof(struct issue)),
		.odd_uuids = g_array_new(FALSE, FALSE, sizeof(struct side_text)),
		.vehicles = g_array_new(FALSE, FALSE, sizeof(struct side_text)),
		.passengers = g_array_new(FALSE, FALSE, sizeof(struct side_text)),
		.strings = g_string_chunk_new(4096),
	};
}

void table_clear(struct table *table)
{
	g_free(table->records);
	g_array_unref(table->types);
	g_hash_table_unref(table->type_numbers);
	g_array_unref(table->issues);
	g_array_unref(table->odd_uuids);
	g_array_unref(table->vehicles);
	g_array_unref(table->passengers);
	g_string_chunk_free(table->strings);
}

void table_reserve(struct table *table, size_t count)
{
	if (count <= table->capacity)
		return;
	table->capacity = count;
	table->records = g_renew(struct record, table->records, count);
}

struct record *table_extend(struct table *table, size_t count)
{
	table->count += count;
	if (table->count > table->capacity)
		table_reserve(table, MAX(table->count, 2 * table->capacity));
	return &table->records[table->count - count];
}

uint32_t table_count_type(struct table *table, const char *name, size_t count)
{
	gpointer number;

	if (!g_hash_table_lookup_extended(table->type_numbers, name, NULL, &number)) {
		char *copy = g_string_chunk_insert(table->strings, name);
		struct type_count type = {.name = copy};

		number = GUINT_TO_POINTER(table->types->len);
		g_hash_table_insert(table->type_numbers, copy, number);
		g_array_append_val(table->types, type);
	}
	g_array_index(table->types, struct type_count, GPOINTER_TO_UINT(number)).count += count;
	return GPOINTER_TO_UINT(number);
}

static void keep_issue(struct table *table, struct issue issue, const char *message)
{
	issue.message = g_string_chunk_insert_const(table->strings, message);
	g_array_append_val(table->issues, issue);
}

void table_add_issue(struct table *table, struct issue issue, const char *format, ...)
{
	g_autofree char *message = NULL;
	va_list args;

	va_start(args, format);
	message = g_strdup_vprintf(format, args);
	va_end(args);
	keep_issue(table, issue, message);
}

struct issue table_record_issue(const struct table *table, enum issue_code code, size_t index)
{
	return (struct issue){.code = code, .line = table->records[index].line, .index = index};
}

void table_add_text(struct table *table, GArray *texts, size_t index, const char *text)
{
	struct side_text entry = {index, g_string_chunk_insert(table->strings, text)};

	g_array_append_val(texts, entry);
}

const char *table_find_nth_text(const GArray *texts, size_t index, size_t nth)
{
	const struct side_text *entries = (void *)texts->data;
	size_t low = 0, high = texts->len;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (entries[middle].index < index)
			low = middle + 1;
		else
			high = middle;
	}
	low += nth;
	return low < texts->len && entries[low].index == index ? entries[low].text : NULL;
}

const char *table_find_text(const GArray *texts, size_t index)
{
	return table_find_nth_text(texts, index, 0);
}

static void append_texts(struct table *table, GArray *texts, const GArray *part)
{
	for (guint i = 0; i < part->len; i++) {
		const struct side_text *entry = &g_array_index(part, struct side_text, i);

		table_add_text(table, texts, table->count + entry->index, entry->text);
	}
}

static void append_issues(struct table *table, const GArray *part)
{
	for (guint i = 0; i < part->len; i++) {
		struct issue issue = g_array_index(part, struct issue, i);

		issue.line += table->lines;
		if (issue.index != NO_INDEX)
			issue.index += table->count;
		keep_issue(table, issue, issue.message);
	}
}

static void append_records(struct table *table, const struct table *part)
{
	g_autofree uint32_t *numbers = g_new(uint32_t, part->types->len);
	struct record *records = table_extend(table, part->count);

	for (guint i = 0; i < part->types->len; i++) {
		const struct type_count *type = &g_array_index(part->types, struct type_count, i);

		numbers[i] = table_count_type(table, type->name, type->count);
	}
	for (size_t i = 0; i < part->count; i++) {
		records[i] = part->records[i];
		records[i].line += table->lines;
		records[i].type = numbers[records[i].type];
	}
}

void table_append(struct table *table, const struct table *part)
{
	append_issues(table, part->issues);
	append_texts(table, table->odd_uuids, part->odd_uuids);
	append_texts(table, table->vehicles, part->vehicles);
	append_texts(table, table->passengers, part->passengers);
	if (part->count)
		append_records(table, part);
	table->lines += part->lines;
}

static int by_count_then_name(const void *first, const void *second)
{
	const struct type_count *a = first, *b = second;

	if (a->count != b->count)
		return a->count > b->count ? -1 : 1;
	return strcmp(a->name, b->name);
}

void table_finish(struct table *table)
{
	g_autofree uint32_t *numbers = g_new(uint32_t, table->types->len);

	table->capacity = table->count;
	table->records = g_renew(struct record, table->records, table->capacity);
	g_array_sort(table->types, by_count_then_name);
	for (guint i = 0; i < table->types->len; i++) {
		const char *name = g_array_index(table->types, struct type_count, i).name;

		numbers[GPOINTER_TO_UINT(g_hash_table_lookup(table->type_numbers, name))] = i;
	}
	g_hash_table_remove_all(table->type_numbers);
	for (size_t i = 0; i < table->count; i++)
		table->records[i].type = numbers[table->records[i].type];
}

static int by_line(const void *first, const void *second)
{
	const struct issue *a = first, *b = second;

	return (a->line > b->line) - (a->line < b->line);
}

void table_sort_issues(struct table *table)
{
	g_array_sort(table->issues, by_line);
}
