#include "compare/likeness.h"

#include "fork/line.h"

static const char *const identity_keys[] = {
	"CustomName", "Tags",	 "Item",	 "item",  "Items", "BlockState",
	"variant",    "Variant", "VillagerData", "Color", "Value", "text",
};

/* Takes out the position of the entity and of its passengers, and every uuid. */
static void strip(struct nbt *tag)
{
	struct uuid uuid;

	if (nbt_to_uuid(tag, &uuid))
		nbt_remove_matching(tag, NULL);
	if (tag->type != NBT_COMPOUND && tag->type != NBT_LIST)
		return;
	if (nbt_get(tag, "Pos"))
		nbt_free(nbt_take(tag, "Pos"));
	for (size_t i = 0; i < tag->count; i++)
		strip(nbt_child(tag, i));
}

static uint64_t hash_text(const GString *text)
{
	uint64_t hash[2];

	span_hash((struct span){text->str, text->len}, hash);
	return hash[0];
}

bool likeness_read(const struct fork *fork, uint32_t index, const struct rules *rules,
		   struct likeness *likeness, GError **error)
{
	g_autoptr(GString) text = g_string_new(NULL);
	g_autoptr(nbt_t) root = NULL;

	*likeness = (struct likeness){0};
	if (!fork_read_nbt(fork, index, text, error))
		return false;
	root = snbt_parse_sized(text->str, text->len, SNBT_RECORDED, NULL);
	if (!root)
		return true;
	for (size_t i = 0; i < rules->own; i++)
		nbt_path_remove(rules->paths->pdata[i], root);
	strip(root);
	snbt_append(g_string_truncate(text, 0), root, SNBT_AS_GAME);
	likeness->hash[LIKENESS_ALL] = hash_text(text);
	g_string_truncate(text, 0);
	for (size_t i = 0; i < G_N_ELEMENTS(identity_keys); i++) {
		const struct nbt *tag = nbt_get(root, identity_keys[i]);

		if (tag)
			snbt_append(text, tag, SNBT_AS_GAME);
		g_string_append_c(text, '\n');
	}
	likeness->hash[LIKENESS_IDENTITY] = hash_text(text);
	return true;
}
