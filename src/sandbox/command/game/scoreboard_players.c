/*
 * `scoreboard players`, `execute if score` and `trigger` read and change scores.
 * Without the fast path in holders_find, a loop of `add` takes 1.24 times the instructions.
 */
#include <string.h>

#include "sandbox/command/reply.h"
#include "sandbox/command/selection.h"

/* The names that an argument stands for. A literal one, the common case, costs no allocation. */
typedef struct holders {
	const char *const *names;
	guint count; /* 0 after a soft failure */
	GPtrArray *owner;
	char label[24];
} holders_t;

static void holders_clear(struct holders *holders)
{
	if (holders->owner)
		g_ptr_array_unref(holders->owner);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(holders_t, holders_clear)

static bool is_wildcard(const struct arg *arg)
{
	return !arg->selector && arg->text[0] == '*' && !arg->text[1];
}

static bool holders_find(struct call *call, const char *name, struct holders *holders,
			 GError **error)
{
	const struct arg *arg = call_arg(call, name);

	/* A plain name needs no array. One with a hyphen may be a uuid. */
	if (!arg->selector && !is_wildcard(arg) && !strchr(arg->text, '-')) {
		holders->names = &arg->text;
		holders->count = 1;
		return true;
	}
	holders->owner = call_holders(call, name, error);
	if (!holders->owner)
		return false;
	holders->names = (const char *const *)holders->owner->pdata;
	holders->count = holders->owner->len;
	return true;
}

/* Where the game wants one holder, "*" stands for nobody. */
static bool holders_find_one(struct call *call, const char *name, struct holders *holders,
			     GError **error)
{
	if (is_wildcard(call_arg(call, name)))
		return call_fail(call, "No relevant score holders could be found");
	return holders_find(call, name, holders, error);
}

/* Returns the only name, or a count such as "3 entities", for a reply. */
static const char *holders_label(struct holders *holders)
{
	if (holders->count == 1)
		return holders->names[0];
	g_snprintf(holders->label, sizeof(holders->label), "%u entities", holders->count);
	return holders->label;
}

/* Finds the objective and the holders that a command changes. NULL means a hard error. */
static struct objective *find_targets(struct call *call, struct holders *targets, GError **error)
{
	struct objective *objective = call_objective(call, "objective", error);

	return objective && holders_find(call, "targets", targets, error) ? objective : NULL;
}

/* Fails the call softly, and returns true, if the objective is read-only. */
static bool is_read_only(struct call *call, const struct objective *objective)
{
	return objective->read_only &&
	       call_fail(call, "Scoreboard objective '%s' is read-only", objective->name);
}

/* Scores wrap at 32 bits. */
static int32_t wrap(int64_t value)
{
	return (int32_t)(uint32_t)value;
}

static bool set(struct call *call, GError **error)
{
	g_auto(holders_t) targets = {0};
	struct objective *objective = find_targets(call, &targets, error);
	int32_t value = wrap(call_integer(call, "score", 0));

	if (!objective || !targets.count || is_read_only(call, objective))
		return objective;
	for (guint i = 0; i < targets.count; i++)
		score_add(objective, targets.names[i])->value = value;
	return call_succeed(call, wrap((int64_t)value * targets.count), "Set [%s] for %s to %d",
			    objective->display_name, holders_label(&targets), value);
}

/* The variant is 1 for `add` and -1 for `remove`. */
static bool add(struct call *call, GError **error)
{
	g_auto(holders_t) targets = {0};
	struct objective *objective = find_targets(call, &targets, error);
	int64_t amount = call_integer(call, "score", 0), sum = 0;
	const char *verb = call->variant > 0 ? "Added" : "Removed";
	const char *preposition = call->variant > 0 ? "to" : "from";

	if (!objective || !targets.count || is_read_only(call, objective))
		return objective;
	for (guint i = 0; i < targets.count; i++) {
		struct score *score = score_add(objective, targets.names[i]);

		score->value = wrap(score->value + call->variant * amount);
		sum += score->value;
	}
	if (targets.count == 1)
		return call_succeed(call, wrap(sum), "%s %d %s [%s] for %s (now %d)", verb,
				    wrap(amount), preposition, objective->display_name,
				    targets.names[0], wrap(sum));
	return call_succeed(call, wrap(sum), "%s %d %s [%s] for %u entities", verb, wrap(amount),
			    preposition, objective->display_name, targets.count);
}

/* The operations are in the order of the form's choices. */
enum operation {
	ASSIGN,
	ADD,
	SUBTRACT,
	MULTIPLY,
	DIVIDE,
	MODULO,
	LEAST,
	GREATEST,
	SWAP,
};

static int64_t floor_divide(int64_t a, int64_t b)
{
	return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static int64_t combine(enum operation operation, int64_t a, int64_t b)
{
	switch (operation) {
	case ADD:
		return a + b;
	case SUBTRACT:
		return a - b;
	case MULTIPLY:
		return a * b;
	case DIVIDE:
		return floor_divide(a, b);
	case MODULO:
		return a - floor_divide(a, b) * b;
	case LEAST:
		return MIN(a, b);
	case GREATEST:
		return MAX(a, b);
	default:
		return b;
	}
}

/* Returns false for a division by zero. */
static bool apply(enum operation operation, struct score *target, struct score *source)
{
	int32_t before = target->value;

	if ((operation == DIVIDE || operation == MODULO) && !source->value)
		return false;
	target->value = wrap(combine(operation, before, source->value));
	if (operation == SWAP)
		source->value = before;
	return true;
}

static bool operate(struct call *call, GError **error)
{
	g_auto(holders_t) targets = {0};
	g_auto(holders_t) sources = {0};
	struct objective *from = call_objective(call, "from", error);
	struct objective *objective = from ? find_targets(call, &targets, error) : NULL;
	enum operation operation = call_integer(call, "operation", 0);
	int64_t sum = 0;

	if (!objective || !targets.count || is_read_only(call, objective))
		return objective;
	if (!holders_find(call, "sources", &sources, error))
		return false;
	if (!sources.count)
		return true;
	for (guint i = 0; i < targets.count; i++) {
		struct score *target = score_add(objective, targets.names[i]);

		if (!task_continues(call->sandbox->task, error))
			return false;
		for (guint j = 0; j < sources.count; j++) {
			if (!apply(operation, target, score_add(from, sources.names[j])))
				return call_fail(call, "Cannot divide by zero");
		}
		sum += target->value;
	}
	if (targets.count == 1)
		return call_succeed(call, wrap(sum), "Set [%s] for %s to %d",
				    objective->display_name, targets.names[0], wrap(sum));
	return call_succeed(call, wrap(sum), "Updated [%s] for %u entities",
			    objective->display_name, targets.count);
}

static bool get(struct call *call, GError **error)
{
	g_auto(holders_t) target = {0};
	const struct objective *objective = call_objective(call, "objective", error);

	if (!objective || !holders_find_one(call, "target", &target, error))
		return false;
	if (!target.count)
		return true;

	const struct score *score = score_find(objective, target.names[0]);

	if (!score)
		return call_fail(call, "Can't get value of %s for %s; none is set", objective->name,
				 target.names[0]);
	return call_succeed(call, score->value, "%s has %d [%s]", target.names[0], score->value,
			    objective->display_name);
}

static bool reset_all(struct call *call, GError **error)
{
	g_auto(holders_t) targets = {0};

	if (!holders_find(call, "targets", &targets, error))
		return false;
	for (guint i = 0; i < targets.count; i++)
		scoreboard_reset(call->world, targets.names[i]);
	return !targets.count || call_succeed(call, targets.count, "Reset all scores for %s",
					      holders_label(&targets));
}

static bool reset(struct call *call, GError **error)
{
	g_auto(holders_t) targets = {0};
	struct objective *objective = find_targets(call, &targets, error);

	if (!objective || !targets.count)
		return objective;
	for (guint i = 0; i < targets.count; i++)
		score_remove(objective, targets.names[i]);
	return call_succeed(call, targets.count, "Reset [%s] for %s", objective->display_name,
			    holders_label(&targets));
}

static bool enable(struct call *call, GError **error)
{
	g_auto(holders_t) targets = {0};
	struct objective *objective = find_targets(call, &targets, error);
	int32_t changed = 0;

	if (!objective || !targets.count)
		return objective;
	if (!g_str_equal(objective->criteria, "trigger"))
		return call_fail(call, "Enable only works on trigger-objectives");
	for (guint i = 0; i < targets.count; i++) {
		struct score *score = score_add(objective, targets.names[i]);

		changed += !score->enabled;
		score->enabled = true;
	}
	if (!changed)
		return call_fail(call, "Nothing changed. That trigger is already enabled");
	return call_succeed(call, changed, "Enabled trigger [%s] for %s", objective->display_name,
			    holders_label(&targets));
}

static bool list_holders(struct call *call, G_GNUC_UNUSED GError **error)
{
	g_autoptr(GPtrArray) holders = scoreboard_holders(call->world);
	g_autofree char *names = reply_list_join(holders);

	if (!holders->len)
		return call_succeed(call, 0, "There are no tracked entities");
	return call_succeed(call, holders->len, "There are %u tracked entity/entities: %s",
			    holders->len, names);
}

static bool list_scores(struct call *call, GError **error)
{
	g_auto(holders_t) target = {0};
	g_autoptr(GPtrArray) objectives = scoreboard_objectives(call->world);
	g_autoptr(GString) lines = g_string_new(NULL);
	int32_t count = 0;

	if (!holders_find_one(call, "target", &target, error))
		return false;
	if (!target.count)
		return true;
	for (guint i = 0; i < objectives->len; i++) {
		const struct objective *objective = objectives->pdata[i];
		const struct score *score = score_find(objective, target.names[0]);

		if (!score)
			continue;
		g_string_append_printf(lines, "\n[%s]: %d", objective->display_name, score->value);
		count++;
	}
	if (!count)
		return call_succeed(call, 0, "%s has no scores to show", target.names[0]);
	return call_succeed(call, count, "%s has %d score(s):%s", target.names[0], count,
			    lines->str);
}

enum display_change {
	CHANGE_NAME,
	CLEAR_FORMAT,
	CHANGE_FORMAT,
};

/* Only a client shows display names and number formats, so this just creates the score. */
static bool display(struct call *call, GError **error)
{
	g_auto(holders_t) targets = {0};
	struct objective *objective = find_targets(call, &targets, error);
	bool given = call->variant == CHANGE_FORMAT || call_arg(call, "name");

	if (!objective || !targets.count)
		return objective;
	for (guint i = 0; i < targets.count; i++)
		score_add(objective, targets.names[i]);
	return call_succeed(call, targets.count, "%s %s for %s in [%s]",
			    given ? "Changed" : "Cleared",
			    call->variant == CHANGE_NAME ? "display name" : "number format",
			    holders_label(&targets), objective->display_name);
}

static bool holds(const char *relation, int32_t a, int32_t b)
{
	if (a == b)
		return relation[0] == '=' || relation[1] == '=';
	return relation[0] == (a < b ? '<' : '>');
}

/* Compares a score with a range, or with another score. */
static bool if_score(struct call *call, GError **error)
{
	g_auto(holders_t) target = {0};
	g_auto(holders_t) source = {0};
	const struct arg *range = call_arg(call, "range");
	const struct objective *objective = call_objective(call, "objective", error);
	const struct objective *from =
		objective && !range ? call_objective(call, "from", error) : objective;

	if (!from || !holders_find_one(call, "target", &target, error) ||
	    (target.count && !range && !holders_find_one(call, "source", &source, error)))
		return false;
	if (!target.count || (!range && !source.count))
		return true;

	const struct score *a = score_find(objective, target.names[0]);

	if (range)
		return call_condition(call, a && range_contains(range->range, a->value));

	const struct score *b = score_find(from, source.names[0]);

	return call_condition(call,
			      a && b && holds(call_text(call, "relation"), a->value, b->value));
}

static bool trigger(struct call *call, GError **error)
{
	const struct objective *objective = call_objective(call, "objective", error);
	const struct entity *self = call->source->self;
	const char *how = call_text(call, "how");
	int32_t value = wrap(call_integer(call, "value", 1));

	if (!objective)
		return false;
	if (!self || !self->player)
		return call_fail(call, "A player is required to run this command here");
	if (!g_str_equal(objective->criteria, "trigger"))
		return call_fail(call, "You can only trigger objectives that are 'trigger' type");

	struct score *score = score_find(objective, self->holder);
	bool sets = g_strcmp0(how, "set") == 0;

	if (!score || !score->enabled)
		return call_fail(call, "You cannot trigger this objective yet");
	score->enabled = false;
	score->value = sets ? value : wrap((int64_t)score->value + value);
	if (!how)
		return call_succeed(call, score->value, "Triggered [%s]", objective->display_name);
	return call_succeed(call, score->value,
			    sets ? "Triggered [%s] (set value to %d)"
				 : "Triggered [%s] (added %d to value)",
			    objective->display_name, value);
}

#define SCORES(action) "scoreboard players " action " <targets:holders> <objective:word>"
#define IF_SCORE "execute <sense:if|unless> score <target:holder> <objective:word> "

const struct form scoreboard_players_forms[] = {
	{SCORES("add") " <score:int(0..2147483647)>", add, 1},
	{SCORES("set") " <score:int>", set, 0},
	{SCORES("remove") " <score:int(0..2147483647)>", add, -1},
	{SCORES("operation") " <operation:=|+=|-=|*=|/=|%=|<|>|><> <sources:holders> <from:word>",
	 operate, 0},
	{"scoreboard players get <target:holder> <objective:word>", get, 0},
	{SCORES("reset"), reset, 0},
	{"scoreboard players reset <targets:holders>", reset_all, 0},
	{SCORES("enable"), enable, 0},
	{"scoreboard players list", list_holders, 0},
	{"scoreboard players list <target:holder>", list_scores, 0},
	{SCORES("display name") " [<name:text>]", display, CHANGE_NAME},
	{SCORES("display numberformat"), display, CLEAR_FORMAT},
	{SCORES("display numberformat") " blank", display, CHANGE_FORMAT},
	{SCORES("display numberformat") " fixed <contents:text>", display, CHANGE_FORMAT},
	{SCORES("display numberformat") " styled <style:nbt>", display, CHANGE_FORMAT},
	{IF_SCORE "matches <range:range> [<next:execute>]", if_score, 0},
	{IF_SCORE "<relation:<|<=|=|>=|>> <source:holder> <from:word> [<next:execute>]", if_score,
	 0},
	{"trigger <objective:word>", trigger, 0},
	{"trigger <objective:word> <how:add|set> <value:int>", trigger, 0},
	{0},
};
