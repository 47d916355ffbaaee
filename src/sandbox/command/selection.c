#include "sandbox/command/selection.h"

#include <string.h>

#include "sandbox/advancement/advancement.h"
#include "sandbox/command/candidates.h"
#include "sandbox/command/engine.h"
#include "sandbox/predicate/condition.h"
#include "sandbox/world/memory.h"
#include "sandbox/world/player.h"
#include "sandbox/world/view.h"

static const char *type_of(void *entity)
{
	return ((struct entity *)entity)->type;
}

static struct uuid uuid_of(void *entity)
{
	return ((struct entity *)entity)->uuid;
}

static const char *dimension_of(void *entity)
{
	return ((struct entity *)entity)->dimension;
}

static const double *position_of(void *entity, G_GNUC_UNUSED GError **error)
{
	return ((struct entity *)entity)->pos;
}

static void size_of(void *entity, double *width, double *height)
{
	struct hitbox hitbox = entity_hitbox(entity);

	*width = hitbox.width;
	*height = hitbox.height;
}

static bool rotation_of(void *entity, double *yaw, double *pitch, G_GNUC_UNUSED GError **error)
{
	*yaw = ((struct entity *)entity)->yaw;
	*pitch = ((struct entity *)entity)->pitch;
	return true;
}

static enum truth has_tag(void *entity, const char *tag, G_GNUC_UNUSED GError **error)
{
	return truth_of(entity_has_tag(entity, tag));
}

static enum truth has_name(void *entity, const char *name, G_GNUC_UNUSED GError **error)
{
	g_autofree char *own = entity_name(entity);

	return truth_of(g_str_equal(own, name));
}

static const struct nbt *nbt_of(void *entity, struct nbt **made, void *call, GError **error)
{
	if (!task_continues(((struct call *)call)->sandbox->task, error))
		return NULL;
	*made = entity_view(((struct call *)call)->world, entity);
	return *made;
}

static const char *team_name(void *entity, void *call)
{
	const struct team *team =
		team_of(((struct call *)call)->world, ((struct entity *)entity)->holder);

	return team ? team->name : NULL;
}

static bool score_of(void *entity, const char *name, int32_t *value, void *call)
{
	const struct objective *objective = objective_find(((struct call *)call)->world, name);
	const struct score *score =
		objective ? score_find(objective, ((struct entity *)entity)->holder) : NULL;

	*value = score ? score->value : 0;
	return score != NULL;
}

static enum truth in_type_tag(void *entity, const char *tag, void *call, GError **error)
{
	bool found;

	if (!call_in_tag(call, TAGS_ENTITY_TYPE, id_of(tag), type_of(entity), &found, error))
		return TRUTH_UNKNOWN;
	return truth_of(found);
}

static bool predicate(void *entity, const char *id, enum truth *result, void *call, GError **error)
{
	const struct predicate_input input = predicate_input_of(entity);

	return predicate_test(((struct call *)call)->sandbox, &input, id_of(id), NULL, result,
			      error);
}

static const char *player_name(void *entity)
{
	return ((struct entity *)entity)->holder;
}

static const char *game_mode(void *entity)
{
	return game_mode_names[((struct entity *)entity)->player->game_mode];
}

static int32_t level(void *entity)
{
	return ((struct entity *)entity)->player->xp_levels;
}

static bool advancement(void *entity, const char *id, const char *criterion, bool *done, void *call)
{
	return advancement_progress(((struct call *)call)->sandbox, entity, id_of(id), criterion,
				    done);
}

static const struct entity_ops sandbox_ops = {
	.type = type_of,
	.uuid = uuid_of,
	.dimension = dimension_of,
	.position = position_of,
	.size = size_of,
	.rotation = rotation_of,
	.has_tag = has_tag,
	.has_name = has_name,
	.nbt = nbt_of,
	.team = team_name,
	.score = score_of,
	.in_type_tag = in_type_tag,
	.predicate = predicate,
	.player_name = player_name,
	.gamemode = game_mode,
	.level = level,
	.advancement = advancement,
};

static uint32_t random_below(uint32_t bound, void *call)
{
	return g_rand_int_range(((struct call *)call)->sandbox->engine->random, 0, (gint32)bound);
}

struct selector_scope call_selector_scope(const struct call *call)
{
	const struct source *source = call->source;

	return (struct selector_scope){
		.ops = &sandbox_ops,
		.data = (void *)call,
		.origin = {source->pos[0], source->pos[1], source->pos[2]},
		.dimension = source->dimension,
		.self = source->self && !source->self->removed ? source->self : NULL,
		.random = random_below,
	};
}

GPtrArray *call_select(const struct call *call, const struct selector *selector, GError **error)
{
	const struct selector_scope scope = call_selector_scope(call);
	struct candidates candidates;
	GPtrArray *selected;

	if (!task_continues(call->sandbox->task, error))
		return NULL;
	if (selector->self_only || selector->has_uuid || selector->player) {
		void *one = NULL;

		if (selector->has_uuid)
			one = entity_find(call->world, selector->uuid);
		else if (selector->player)
			one = entity_find_player(call->world, selector->player);
		return selector_select(selector, &scope, &one, one != NULL, error);
	}
	candidates = candidates_find(call->world, selector, &scope);
	selected = selector_select_from(selector, &scope, candidates_next, &candidates, error);
	candidates_clear(&candidates);
	return selected;
}

GPtrArray *call_entities(struct call *call, const char *name, GError **error)
{
	const struct arg *arg = call_arg(call, name);
	struct entity *self = call->source->self;
	bool players = arg && g_str_has_prefix(arg->arg_type->name, "player");
	GPtrArray *found = arg ? call_select(call, arg->selector, error) : g_ptr_array_new();

	if (!found)
		return NULL;
	/* A command may give each target a score, an effect or the like. */
	memory_note(call->world, (size_t)found->len * MEMORY_PER_ENTRY);
	if (!arg && self && !self->removed)
		g_ptr_array_add(found, self);
	/* Only @s can give something else where a player is wanted. */
	if (players && found->len == 1 && !((struct entity *)found->pdata[0])->player)
		g_ptr_array_set_size(found, 0);
	if (!found->len && !arg)
		(void)call_fail(call, "An entity is required to run this command here");
	else if (!found->len)
		(void)call_fail(call, "No %s was found", players ? "player" : "entity");
	return found;
}

bool call_entity(struct call *call, const char *name, struct entity **entity, GError **error)
{
	g_autoptr(GPtrArray) found = call_entities(call, name, error);

	*entity = found && found->len ? found->pdata[0] : NULL;
	return found != NULL;
}

/* An entity's uuid stands for it however it is spelled, as in 0-0-0-0-1. */
static const char *literal_holder(const struct world *world, const char *text)
{
	const struct entity *entity = NULL;
	struct uuid uuid;

	if (g_ascii_isxdigit(*text) && strchr(text, '-') && uuid_parse_loose(text, &uuid))
		entity = entity_find(world, uuid);
	return entity ? entity->holder : text;
}

GPtrArray *call_holders(struct call *call, const char *name, GError **error)
{
	const struct arg *arg = call_arg(call, name);
	GPtrArray *holders;

	if (arg && !arg->selector && strcmp(arg->text, "*") == 0) {
		holders = scoreboard_holders(call->world);
		memory_note(call->world, (size_t)holders->len * MEMORY_PER_ENTRY);
		if (!holders->len)
			(void)call_fail(call, "No relevant score holders could be found");
	} else if (arg && !arg->selector) {
		holders = g_ptr_array_sized_new(1);
		g_ptr_array_add(holders, (char *)literal_holder(call->world, arg->text));
	} else {
		holders = call_entities(call, name, error);
		for (guint i = 0; holders && i < holders->len; i++)
			holders->pdata[i] = ((struct entity *)holders->pdata[i])->holder;
	}
	return holders;
}

GPtrArray *call_players(struct call *call, const char *name, GError **error)
{
	const struct entity *self = call->source->self;

	if (call_arg(call, name) || (self && self->player))
		return call_entities(call, name, error);
	(void)call_fail(call, "A player is required to run this command here");
	return g_ptr_array_new();
}
