/* `scoreboard objectives` creates, changes and lists objectives. */
#include <string.h>

#include "base/text.h"
#include "sandbox/command/render_text.h"
#include "sandbox/command/reply.h"
#include "sandbox/world/statistics.h"

/* A statistic looks like minecraft.custom:minecraft.jump. Any id passes after the colon. */
static bool is_statistic(const char *text)
{
	static const char *const types[] = {"mined",	 "crafted", "used",   "broken",
					    "picked_up", "dropped", "killed", "killed_by",
					    "custom",	 NULL};
	const char *start = g_str_has_prefix(text, "minecraft.") ? strchr(text, '.') + 1 : text;
	const char *colon = strchr(start, ':');
	g_autofree char *type = colon ? g_strndup(start, colon - start) : NULL;

	return type && g_strv_contains(types, type) &&
	       text_is_resource_id(colon + 1, strlen(colon + 1));
}

static bool is_criterion(const char *text)
{
	static const char *const plain[] = {
		"dummy",	  "trigger", "deathCount", "playerKillCount",
		"totalKillCount", "health",  "food",	   "air",
		"armor",	  "xp",	     "level",	   NULL};

	if (g_str_has_prefix(text, "teamkill.") || g_str_has_prefix(text, "killedByTeam."))
		return g_strv_contains(color_names, strchr(text, '.') + 1);
	return g_strv_contains(plain, text) || is_statistic(text);
}

static bool add(struct call *call, GError **error)
{
	const char *name = call_text(call, "objective"), *criteria = call_text(call, "criteria");
	char *shown;

	if (!is_criterion(criteria))
		return fail(error, ERROR_INPUT, "unknown criterion '%s'", criteria);
	if (objective_find(call->world, name))
		return call_fail(call, "An objective already exists by that name");
	if (!render_plain(call, "name", name, &shown, error))
		return false;
	if (!shown)
		return true;

	struct objective *objective = objective_add(call->world, name, criteria);

	/* The objective itself is real, so this is named in the report but never an error. */
	if (!criterion_is_modelled(criteria))
		g_hash_table_add(call->sandbox->unmodelled,
				 g_strdup_printf("updates of the criterion %s", criteria));
	g_free(objective->display_name);
	objective->display_name = shown;
	return call_succeed(call, scoreboard_objective_count(call->world),
			    "Created new objective [%s]", shown);
}

static bool remove_one(struct call *call, GError **error)
{
	struct objective *objective = call_objective(call, "objective", error);

	if (!objective)
		return false;

	g_autofree char *shown = g_strdup(objective->display_name);

	objective_remove(call->world, objective);
	return call_succeed(call, scoreboard_objective_count(call->world), "Removed objective [%s]",
			    shown);
}

static bool list(struct call *call, G_GNUC_UNUSED GError **error)
{
	g_autoptr(GPtrArray) all = scoreboard_objectives(call->world);
	g_autoptr(GString) names = g_string_new(NULL);

	if (!all->len)
		return call_succeed(call, 0, "There are no objectives");
	for (guint i = 0; i < all->len; i++)
		reply_list_add(names, ((const struct objective *)all->pdata[i])->display_name);
	return call_succeed(call, all->len, "There are %u objective(s): %s", all->len, names->str);
}

static bool set_display(struct call *call, GError **error)
{
	const char *slot = call_text(call, "slot");
	struct objective *objective = NULL;

	if (!g_strv_contains(display_slots, slot))
		return fail(error, ERROR_INPUT, "unknown display slot '%s'", slot);
	if (call_arg(call, "objective") && !(objective = call_objective(call, "objective", error)))
		return false;
	if (display_get(call->world, slot) == objective)
		return call_fail(call, "Nothing changed. That display slot is already %s",
				 objective ? "showing that objective" : "empty");
	display_set(call->world, slot, objective);
	if (!objective)
		return call_succeed(call, 0, "Cleared any objectives in display slot %s", slot);
	return call_succeed(call, 0, "Set display slot %s to show objective %s", slot,
			    objective->display_name);
}

static bool set_name(struct call *call, GError **error)
{
	struct objective *objective = call_objective(call, "objective", error);
	char *shown;

	if (!objective || !render_plain(call, "name", NULL, &shown, error))
		return false;
	if (!shown)
		return true;
	g_free(objective->display_name);
	objective->display_name = shown;
	return call_succeed(call, 0, "Changed the display name of %s to [%s]", objective->name,
			    shown);
}

static bool set_render_type(struct call *call, GError **error)
{
	struct objective *objective = call_objective(call, "objective", error);

	if (!objective)
		return false;
	objective->hearts = g_str_equal(call_text(call, "type"), "hearts");
	return call_succeed(call, 0, "Changed the render type of objective [%s]",
			    objective->display_name);
}

static bool set_auto_update(struct call *call, GError **error)
{
	struct objective *objective = call_objective(call, "objective", error);

	if (!objective)
		return false;
	objective->display_auto_update = call_integer(call, "value", 0);
	return call_succeed(call, 0, "%s display auto-update for objective [%s]",
			    objective->display_auto_update ? "Enabled" : "Disabled",
			    objective->display_name);
}

/* Only a client's sidebar shows a number format, so none is kept. The variant is false to clear. */
static bool set_number_format(struct call *call, GError **error)
{
	const struct objective *objective = call_objective(call, "objective", error);

	return objective && call_succeed(call, 0, "%s default number format of objective %s",
					 call->variant ? "Changed" : "Cleared", objective->name);
}

#define MODIFY "scoreboard objectives modify <objective:word> "

const struct form scoreboard_objectives_forms[] = {
	{"scoreboard objectives add <objective:word> <criteria:token> [<name:text>]", add, 0},
	{"scoreboard objectives remove <objective:word>", remove_one, 0},
	{"scoreboard objectives list", list, 0},
	{"scoreboard objectives setdisplay <slot:word> [<objective:word>]", set_display, 0},
	{MODIFY "displayname <name:text>", set_name, 0},
	{MODIFY "rendertype <type:hearts|integer>", set_render_type, 0},
	{MODIFY "displayautoupdate <value:bool>", set_auto_update, 0},
	{MODIFY "numberformat", set_number_format, false},
	{MODIFY "numberformat blank", set_number_format, true},
	{MODIFY "numberformat fixed <contents:text>", set_number_format, true},
	{MODIFY "numberformat styled <style:nbt>", set_number_format, true},
	{0},
};
