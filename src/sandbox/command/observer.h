/* Tells traces, coverage and watches about each line that runs, and errors where they arose. */
#pragma once

#include "sandbox/command/engine.h"

/* A command that is under way. The chain of callers is the call stack. */
struct running_line {
	const struct function_text *function; /* NULL for a command that is in no function */
	size_t index;			      /* in the function's lines */
	unsigned test_line; /* its number if it is a line of a test's file, and else 0 */
	const char *text;   /* with any macro arguments filled in */
	const struct source *source;
	const struct running_line *caller; /* line_begin sets it; NULL for the outermost */
};

/* Embed this as a struct's first member. Each hook but `free` may be NULL. */
struct observer {
	void (*enter)(struct observer *observer, const struct function_text *function);
	void (*begin)(struct observer *observer, const struct running_line *line);
	/* The game's reply to one part of the innermost line. A line may have none, or many. */
	void (*reply)(struct observer *observer, const struct call *call, const char *text);
	/* `problem` says why the line failed, if an error was the cause, and else is NULL. */
	void (*end)(struct observer *observer, const struct running_line *line,
		    const struct tally *tally, const GError *problem);
	void (*free)(void *observer);
};

/* The sandbox takes over the observer. Add and drop observers only while no command runs. */
void observer_add(struct sandbox *sandbox, struct observer *observer);
void observers_drop(struct sandbox *sandbox);

bool observers_want_replies(const struct sandbox *sandbox);

/* The engine calls these, and only if sandbox->observers is set. */
void observers_enter(const struct sandbox *sandbox, const struct function_text *function);
void observers_begin(const struct sandbox *sandbox, const struct running_line *line);
void observers_reply(const struct call *call, const char *text);
void observers_end(const struct sandbox *sandbox, const struct running_line *line,
		   const struct tally *tally, const GError *error);

/* These two enclose the running of a line. `error` is the one that ended it, or NULL. */
static inline void line_begin(struct sandbox *sandbox, struct running_line *line)
{
	line->caller = sandbox->engine->line;
	sandbox->engine->line = line;
	if (G_UNLIKELY(sandbox->observers))
		observers_begin(sandbox, line);
}

static inline void line_end(struct sandbox *sandbox, const struct running_line *line,
			    const struct tally *tally, const GError *error)
{
	if (G_UNLIKELY(sandbox->observers))
		observers_end(sandbox, line, tally, error);
	sandbox->engine->line = line->caller;
}

/* Returns the line's number in its function's file. */
static inline unsigned line_number(const struct running_line *line)
{
	return line->function->lines[line->index].number;
}

/* Appends "the server", a player's name, or a type and the start of a UUID. */
void line_append_executor(GString *out, const struct running_line *line);

/* Appends "in `COMMAND` as EXECUTOR", and then a bounded list of the lines that called it. */
void line_append_context(GString *out, const struct running_line *line);
