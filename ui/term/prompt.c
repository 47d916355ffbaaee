#include "ui/term/prompt.h"

#include <string.h>

#define BOX_WIDTH 72

struct prompt {
	prompt_fn answered; /* NULL while it is closed */
	void *owner;
	char *label;
	char *question; /* NULL for a line of input */
	GString *line;
	size_t caret;	       /* a byte offset */
	GHashTable *histories; /* label -> GPtrArray of answers */
	GPtrArray *history;
	guint recalled;
};

struct prompt *prompt_new(void)
{
	struct prompt *prompt = g_new0(struct prompt, 1);

	prompt->line = g_string_new(NULL);
	prompt->histories = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
						  (GDestroyNotify)g_ptr_array_unref);
	return prompt;
}

void prompt_free(struct prompt *prompt)
{
	g_free(prompt->label);
	g_free(prompt->question);
	g_string_free(prompt->line, TRUE);
	g_hash_table_unref(prompt->histories);
	g_free(prompt);
}

static void set_line(struct prompt *prompt, const char *text)
{
	g_autofree char *valid = g_utf8_make_valid(text, -1);

	g_string_assign(prompt->line, valid);
	prompt->caret = prompt->line->len;
}

void prompt_question(struct prompt *prompt, const char *title, const char *text, prompt_fn agreed,
		     void *owner)
{
	g_free(prompt->label);
	g_free(prompt->question);
	prompt->label = g_strdup(title);
	prompt->question = g_strdup(text);
	prompt->answered = agreed;
	prompt->owner = owner;
}

void prompt_line(struct prompt *prompt, const char *label, const char *initial, prompt_fn answered,
		 void *owner)
{
	prompt_question(prompt, label, NULL, answered, owner);
	set_line(prompt, initial);
	prompt->history = g_hash_table_lookup(prompt->histories, label);
	if (!prompt->history) {
		prompt->history = g_ptr_array_new_with_free_func(g_free);
		g_hash_table_insert(prompt->histories, g_strdup(label), prompt->history);
	}
	prompt->recalled = prompt->history->len;
}

bool prompt_is_open(const struct prompt *prompt)
{
	return prompt->answered != NULL;
}

bool prompt_withdraw(struct prompt *prompt, const void *owner)
{
	if (!prompt_is_open(prompt) || prompt->owner != owner)
		return false;
	prompt->answered = NULL;
	return true;
}

/* Closes it first, so that the callback can open another. */
static void answer(struct prompt *prompt, const char *text)
{
	g_autofree char *copy = g_strdup(text);
	prompt_fn answered = prompt->answered;

	prompt->answered = NULL;
	if (copy)
		answered(prompt->owner, copy);
}

static void recall(struct prompt *prompt, int step)
{
	GPtrArray *history = prompt->history;

	prompt->recalled = CLAMP((int)prompt->recalled + step, 0, (int)history->len);
	set_line(prompt, prompt->recalled < history->len ? history->pdata[prompt->recalled] : "");
}

static void erase_between(struct prompt *prompt, size_t from, size_t to)
{
	g_string_erase(prompt->line, (gssize)from, (gssize)(to - from));
	prompt->caret = from;
}

static size_t word_start(const char *text, size_t at)
{
	while (at > 0 && text[at - 1] == ' ')
		at--;
	while (at > 0 && text[at - 1] != ' ')
		at--;
	return at;
}

static bool is(const char *key, const char *name, const char *other)
{
	return strcmp(key, name) == 0 || g_strcmp0(key, other) == 0;
}

static void edit(struct prompt *prompt, const char *key)
{
	const char *text = prompt->line->str, *caret = text + prompt->caret;
	size_t before = caret > text ? g_utf8_prev_char(caret) - text : 0;
	size_t after = (*caret ? g_utf8_next_char(caret) : caret) - text;

	if (is(key, "Left", "C-b"))
		prompt->caret = before;
	else if (is(key, "Right", "C-f"))
		prompt->caret = after;
	else if (is(key, "Home", "C-a"))
		prompt->caret = 0;
	else if (is(key, "End", "C-e"))
		prompt->caret = prompt->line->len;
	else if (is(key, "Up", "C-p"))
		recall(prompt, -1);
	else if (is(key, "Down", "C-n"))
		recall(prompt, 1);
	else if (is(key, "Backspace", NULL))
		erase_between(prompt, before, prompt->caret);
	else if (is(key, "Delete", "C-d"))
		erase_between(prompt, prompt->caret, after);
	else if (is(key, "C-w", NULL))
		erase_between(prompt, word_start(text, prompt->caret), prompt->caret);
	else if (is(key, "C-u", NULL))
		erase_between(prompt, 0, prompt->caret);
	else if (is(key, "C-k", NULL))
		erase_between(prompt, prompt->caret, prompt->line->len);
	else if (g_utf8_strlen(key, -1) == 1) {
		g_string_insert(prompt->line, (gssize)prompt->caret, key);
		prompt->caret += strlen(key);
	}
}

void prompt_key(struct prompt *prompt, const char *key)
{
	if (prompt->question) {
		answer(prompt, is(key, "y", "Y") ? "y" : NULL);
	} else if (is(key, "Esc", "C-g")) {
		answer(prompt, NULL);
	} else if (is(key, "Enter", NULL)) {
		if (prompt->line->len)
			g_ptr_array_add(prompt->history, g_strdup(prompt->line->str));
		answer(prompt, prompt->line->str);
	} else {
		edit(prompt, is(key, "Space", NULL) ? " " : key);
	}
}

static void draw_line(const struct prompt *prompt, struct pen *pen)
{
	const char *caret = prompt->line->str + prompt->caret;
	const char *rest = *caret ? g_utf8_next_char(caret) : caret;
	g_autofree char *before = g_strndup(prompt->line->str, prompt->caret);
	g_autofree char *under = *caret ? g_strndup(caret, rest - caret) : g_strdup(" ");
	const char *shown = before;

	pen_printf(pen, ACCENT | BOLD, " %s", prompt->label);
	if (g_utf8_strlen(before, -1) > pen_room(pen))
		shown = g_utf8_offset_to_pointer(before + prompt->caret, -pen_room(pen));
	while (*shown && text_cells(shown) > pen_room(pen) - 2)
		shown = g_utf8_next_char(shown);
	pen_text(pen, PLAIN, shown);
	pen_text(pen, REVERSE, under);
	pen_text(pen, PLAIN, rest);
}

static struct pen draw_edges(struct area *box, const char *left, const char *fill,
			     const char *right)
{
	struct pen pen = area_line(box), inside;

	pen_text(&pen, CHANGED, left);
	pen_end(&pen, CHANGED, "%s", right);
	inside = pen;
	pen_fill(&pen, CHANGED, fill);
	return inside;
}

static void draw_question(const struct prompt *prompt, struct area body)
{
	g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
	g_auto(GStrv) paragraphs = g_strsplit(prompt->question, "\n", -1);
	struct area box;
	struct pen pen;

	area_left(&body, (body.width - BOX_WIDTH) / 2);
	box = area_left(&body, BOX_WIDTH);
	g_ptr_array_add(lines, g_strdup(""));
	for (char **each = paragraphs; *each; each++)
		g_ptr_array_extend_and_steal(lines,
					     text_wrap(**each ? *each : " ", box.width - 6, 4));
	g_ptr_array_add(lines, g_strdup(""));

	area_top(&box, (box.height - (int)lines->len - 2) / 2);
	pen = draw_edges(&box, "╭─", "─", "╮");
	pen_printf(&pen, BOLD, " %s ", prompt->label);
	for (guint i = 0; i < lines->len; i++) {
		pen = draw_edges(&box, "│  ", " ", "  │");
		pen_text(&pen, PLAIN, lines->pdata[i]);
	}
	draw_edges(&box, "╰", "─", "╯");
}

void prompt_draw(const struct prompt *prompt, struct area body, struct pen *footer)
{
	if (!prompt->question) {
		draw_line(prompt, footer);
		return;
	}
	draw_question(prompt, body);
	pen_text(footer, ACCENT | BOLD, " y");
	pen_text(footer, PLAIN, " agrees; any other key declines");
}
