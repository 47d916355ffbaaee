#include "sandbox/world/effects.h"

#include "sandbox/world/health.h"

#define EFFECTS "active_effects"
#define HIDDEN "hidden_effect"

/* The old ActiveEffects list numbers the effects in this order, from 1. */
static const char *const numbered_effects[] = {
	"speed",	   "slowness",	     "haste",	       "mining_fatigue",
	"strength",	   "instant_health", "instant_damage", "jump_boost",
	"nausea",	   "regeneration",   "resistance",     "fire_resistance",
	"water_breathing", "invisibility",   "blindness",      "night_vision",
	"hunger",	   "weakness",	     "poison",	       "wither",
	"health_boost",	   "absorption",     "saturation",     "glowing",
	"levitation",	   "luck",	     "unluck",	       "slow_falling",
	"conduit_power",   "dolphins_grace", "bad_omen",       "hero_of_the_village",
	"darkness",
};

bool entity_is_living(const struct entity *entity)
{
	const struct schema *schema = schema_of_entity(entity->type);

	return entity->player || !schema || schema_has(schema, "DeathTime", NULL);
}

static int32_t integer_of(const struct nbt *entry, const char *key, const char *old_key,
			  int32_t fallback)
{
	const struct nbt *tag = nbt_get(entry, key) ?: nbt_get(entry, old_key);

	if (!nbt_is_number(tag) || !(nbt_number(tag) >= INT32_MIN))
		return fallback;
	return (int32_t)MIN(nbt_number(tag), INT32_MAX);
}

/* The id is NULL if the entry has none. */
static struct effect read_entry(const struct nbt *entry)
{
	const char *id = nbt_get_string(entry, "id") ?: nbt_get_string(entry, "Id");
	int32_t number = integer_of(entry, "id", "Id", 0);

	if (number >= 1 && (size_t)number <= G_N_ELEMENTS(numbered_effects))
		id = numbered_effects[number - 1];
	return (struct effect){
		.id = id ? id_of(id) : NULL,
		.duration = integer_of(entry, "duration", "Duration", 0),
		.amplifier = integer_of(entry, "amplifier", "Amplifier", 0) & 0xff,
		.hide_particles = !integer_of(entry, "show_particles", "ShowParticles", 1),
	};
}

static void write_entry(struct nbt *entry, const struct effect *effect)
{
	nbt_set(entry, "amplifier", nbt_new_integer(NBT_BYTE, effect->amplifier));
	nbt_set(entry, "duration", nbt_new_integer(NBT_INT, effect->duration));
	nbt_set(entry, "ambient", nbt_new_integer(NBT_BYTE, 0));
	nbt_set(entry, "show_particles", nbt_new_integer(NBT_BYTE, !effect->hide_particles));
	nbt_set(entry, "show_icon", nbt_new_integer(NBT_BYTE, !effect->hide_particles));
}

static struct nbt *new_entry(const struct effect *effect)
{
	struct nbt *entry = nbt_new(NBT_COMPOUND);

	write_entry(entry, effect);
	nbt_set(entry, "id", nbt_new_string(effect->id));
	return entry;
}

static struct nbt *list_of(const struct entity *entity, const char *key)
{
	struct nbt *list = nbt_get(entity->data, key);

	return nbt_is(list, NBT_LIST) && list->count > 0 ? list : NULL;
}

static struct nbt *find_entry(const struct nbt *list, const char *id, size_t *index)
{
	for (*index = 0; list && *index < list->count; ++*index)
		if (read_entry(list->items[*index]).id == id)
			return list->items[*index];
	return NULL;
}

static void append_entry(struct entity *entity, const struct effect *effect)
{
	nbt_append(nbt_get_or_add(entity->data, EFFECTS, NBT_LIST), new_entry(effect));
}

/* Moves any effects from ActiveEffects into the modern list, and returns that list or NULL. */
static struct nbt *edit_list(struct entity *entity)
{
	g_autoptr(nbt_t) old =
		list_of(entity, "ActiveEffects") ? nbt_take(entity->data, "ActiveEffects") : NULL;

	for (size_t i = 0, at; old && i < old->count; i++) {
		struct effect effect = read_entry(old->items[i]);

		if (effect.id && !find_entry(list_of(entity, EFFECTS), effect.id, &at))
			append_entry(entity, &effect);
	}
	return list_of(entity, EFFECTS);
}

static void drop_entry(struct entity *entity, struct nbt *list, size_t index)
{
	if (read_entry(list->items[index]).id == id_of("absorption"))
		nbt_set(entity->data, "AbsorptionAmount", nbt_new_number(NBT_FLOAT, 0));
	nbt_free(nbt_take_item(list, index));
	if (list->count == 0)
		nbt_free(nbt_take(entity->data, EFFECTS));
}

bool effect_get(const struct entity *entity, const char *id, struct effect *effect)
{
	size_t index;
	const struct nbt *entry =
		find_entry(list_of(entity, EFFECTS), id, &index)
			?: find_entry(list_of(entity, "ActiveEffects"), id, &index);

	if (entry)
		*effect = read_entry(entry);
	return entry != NULL;
}

static int effect_compare(const void *a, const void *b)
{
	return g_strcmp0(((const struct effect *)a)->id, ((const struct effect *)b)->id);
}

GArray *effects_of(const struct entity *entity)
{
	const struct nbt *lists[] = {list_of(entity, EFFECTS), list_of(entity, "ActiveEffects")};
	GArray *effects = g_array_new(FALSE, FALSE, sizeof(struct effect));

	for (size_t which = 0; which < G_N_ELEMENTS(lists); which++)
		for (size_t i = 0, at; lists[which] && i < lists[which]->count; i++) {
			struct effect effect = read_entry(lists[which]->items[i]);

			if (effect.id && (which == 0 || !find_entry(lists[0], effect.id, &at)))
				g_array_append_val(effects, effect);
		}
	g_array_sort(effects, effect_compare);
	return effects;
}

void effect_set(struct world *world, struct entity *entity, const struct effect *effect)
{
	effect_remove(entity, effect->id);
	effect_add(world, entity, effect);
}

static bool is_shorter(const struct effect *a, const struct effect *b)
{
	return a->duration != EFFECT_FOREVER &&
	       (b->duration == EFFECT_FOREVER || a->duration < b->duration);
}

static struct nbt *hidden_of(const struct nbt *entry)
{
	struct nbt *hidden = nbt_get(entry, HIDDEN);

	return nbt_is(hidden, NBT_COMPOUND) ? hidden : NULL;
}

static bool update_entry(struct nbt *entry, const struct effect *added)
{
	struct effect shown = read_entry(entry);
	bool stronger = added->amplifier > shown.amplifier, longer = is_shorter(&shown, added);

	if (stronger && is_shorter(added, &shown))
		nbt_set(entry, HIDDEN, nbt_copy(entry));
	if (stronger || (longer && added->amplifier == shown.amplifier)) {
		write_entry(entry, added);
		return true;
	}
	if (longer && hidden_of(entry))
		update_entry(hidden_of(entry), added);
	else if (longer)
		nbt_set(entry, HIDDEN, new_entry(added));
	if (shown.hide_particles == added->hide_particles &&
	    !integer_of(entry, "ambient", "Ambient", 0))
		return false;
	shown.hide_particles = added->hide_particles;
	write_entry(entry, &shown);
	return true;
}

bool effect_add(struct world *world, struct entity *entity, const struct effect *effect)
{
	size_t index;
	struct nbt *entry = find_entry(edit_list(entity), effect->id, &index);

	world->has_effects = true;
	if (entry)
		return update_entry(entry, effect);
	append_entry(entity, effect);
	return true;
}

bool effect_remove(struct entity *entity, const char *id)
{
	struct nbt *list = edit_list(entity);
	size_t index;

	if (!list || (id && !find_entry(list, id, &index)))
		return false;
	if (id)
		drop_entry(entity, list, index);
	else
		for (size_t left = list->count; left > 0; left--)
			drop_entry(entity, list, left - 1);
	return true;
}

bool effects_any(const struct entity *entity)
{
	return list_of(entity, EFFECTS) || list_of(entity, "ActiveEffects");
}

void effects_track(struct world *world, const struct entity *entity)
{
	if (effects_any(entity))
		world->has_effects = true;
}

static int32_t duration_of(const struct nbt *entry)
{
	return integer_of(entry, "duration", "Duration", 0);
}

/* Returns false once the effect has run out and no hidden effect takes its place. */
static bool run_down(struct nbt *list, size_t index)
{
	for (struct nbt *entry = list->items[index]; entry; entry = hidden_of(entry))
		if (duration_of(entry) > 0)
			nbt_set(entry, "duration",
				nbt_new_integer(NBT_INT, duration_of(entry) - 1));
	for (;;) {
		struct nbt *entry = list->items[index];
		const struct nbt *id = nbt_get(entry, "id");

		if (duration_of(entry) > 0 || duration_of(entry) == EFFECT_FOREVER)
			return true;
		if (!id || !hidden_of(entry))
			return false;
		nbt_set(hidden_of(entry), "id", nbt_copy(id));
		nbt_set_item(list, index, nbt_take(entry, HIDDEN));
	}
}

void effects_tick(struct world *world, GArray *expired)
{
	if (!world->has_effects)
		return;

	const GPtrArray *entities = entities_all(world);

	world->has_effects = false;
	for (size_t i = 0; i < entities->len; i++) {
		struct entity *entity = entities->pdata[i];
		struct nbt *list = edit_list(entity);
		bool ran_out = false;

		if (!list)
			continue;
		for (size_t left = list->count; left > 0; left--) {
			if (run_down(list, left - 1)) {
				world->has_effects = true;
			} else {
				drop_entry(entity, list, left - 1);
				ran_out = true;
			}
		}
		if (ran_out)
			health_limit(world, entity);
		if (ran_out && entity->player)
			g_array_append_val(expired, entity->uuid);
	}
}
