#include "tests/nbt/trees.h"

/* Every list in it is keyed, apart from Passengers, which has one item. */
static const char entity[] =
	"{Tags:[a,b,c],Items:[{Slot:0b,id:x,count:1},{Slot:1b,id:x,count:1},{Slot:7b,components:"
	"{'minecraft:container':[{slot:0,item:{id:y}},{slot:4,item:{id:z}}]}}],"
	"Inventory:[{Slot:-106b,tag:{Enchantments:[{id:a,lvl:1s},{id:b,lvl:2s}],"
	"StoredEnchantments:[{id:a},{id:b}],ench:[{id:1s},{id:2s}],Decorations:[{id:a},{id:b}]}},"
	"{Slot:3b,components:{'minecraft:tooltip_display':{hidden_components:[a,b]}}}],"
	"EnderItems:[{Slot:0b},{Slot:1b}],ender_pearls:[{UUID:[I;1,2,3,4]},{UUID:[I;4,3,2,1]}],"
	"attributes:[{id:a,base:1d,modifiers:[{id:m,amount:1d},{id:n,amount:2d}]},{id:b,base:2d}],"
	"Attributes:[{Name:a,Modifiers:[{UUID:[I;1,2,3,4],Name:m},{UUID:[I;1,2,3,5],Name:m}]},"
	"{Name:b,Modifiers:[{UUIDMost:1L,UUIDLeast:2L},{UUIDMost:1L,UUIDLeast:3L}]}],"
	"active_effects:[{id:a,duration:5},{id:b,duration:6}],ActiveEffects:[{Id:1b},{Id:2b}],"
	"Gossips:[{Target:[I;1,2,3,4],Type:a,Value:1},{Target:[I;1,2,3,4],Type:b,Value:2},"
	"{Target:[I;0,2,3,4],Type:a,Value:3}],hidden_layers:[cape,hat],"
	"anger:{suspects:[{uuid:[I;1,1,1,1],anger:1},{uuid:[I;2,2,2,2],anger:2}]},"
	"recipeBook:{recipes:[a,b,c],toBeDisplayed:[a,b]},"
	"registered_players:[[I;1,1,1,1],[I;2,2,2,2]],current_mobs:[[I;1,1,1,1],[I;2,2,2,2]],"
	"shared_data:{connected_players:[[I;1,1,1,1],[I;2,2,2,2]]},"
	"Passengers:[{Tags:[d,e],Gossips:[{TargetMost:1L,TargetLeast:1L,Type:a},"
	"{TargetMost:1L,TargetLeast:2L,Type:a}]}]}";

static void shuffle_lists(struct nbt *tag, GRand *random)
{
	for (size_t i = 0; i < tag->count; i++)
		shuffle_lists(nbt_child(tag, i), random);
	for (int i = 1; tag->type == NBT_LIST && i < (int)tag->count; i++) {
		struct nbt *item = nbt_take_item(tag, i);

		nbt_insert(tag, g_rand_int_range(random, 0, i + 1), item);
	}
}

/* Removes, repeats or replaces one tag, at any depth. */
static void change_one_tag(struct nbt *tag, GRand *random)
{
	size_t at = g_rand_int(random) % tag->count;
	struct nbt *child = nbt_child(tag, at);
	int how = g_rand_int_range(random, 0, 3);

	if (child->count > 0 && g_rand_int_range(random, 0, 5) > 0)
		change_one_tag(child, random);
	else if (tag->type == NBT_COMPOUND && how == 0)
		nbt_free(nbt_take(tag, tag->members[at].key));
	else if (tag->type == NBT_COMPOUND)
		nbt_set(tag, tag->members[at].key, nbt_new_integer(NBT_INT, 99));
	else if (how == 0)
		nbt_free(nbt_take_item(tag, at));
	else if (how == 1)
		nbt_append(tag, nbt_copy(child));
	else
		nbt_set_item(tag, at, nbt_new_integer(NBT_INT, 99));
}

/* A path must select the reported tag in A. Where A lacks the tag, A's indexes may not fit B. */
static void check_paths(const char *path, const struct nbt_pair *pair, void *root)
{
	g_autofree char *keyed = nbt_pair_keyed_path(pair);
	const char *spellings[] = {path, keyed};

	cr_assert_not(nbt_equal(pair->tags[0], pair->tags[1]));
	for (size_t i = 0; pair->tags[0] && i < G_N_ELEMENTS(spellings); i++) {
		g_autoptr(nbt_path_t) parsed = tree_path(spellings[i]);
		g_autoptr(GPtrArray) found = nbt_path_select(parsed, root);

		cr_assert(found->len == 1 && found->pdata[0] == pair->tags[0], "%s", spellings[i]);
	}
}

Test(keyed, shuffling_is_no_change_and_hides_none)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(10);
	g_autoptr(nbt_t) a = tree_from(entity);

	for (int round = 0; round < 1500; round++) {
		g_autoptr(nbt_t) b = nbt_copy(a);

		shuffle_lists(b, random);
		cr_assert(nbt_diff(a, b, NULL, NULL, NULL) == 0, "round %d", round);
		change_one_tag(b, random);
		cr_assert(nbt_diff(a, b, NULL, check_paths, a) > 0, "round %d", round);
		cr_assert(nbt_diff(b, a, NULL, check_paths, b) > 0, "round %d", round);
	}
}

static struct nbt *random_chest(GRand *random, const char *list)
{
	struct nbt *chest = nbt_new(NBT_COMPOUND), *items = nbt_set(chest, list, nbt_new(NBT_LIST));

	for (int left = g_rand_int_range(random, 0, 4); left > 0; left--) {
		struct nbt *item = nbt_new(NBT_COMPOUND);

		if (g_rand_int_range(random, 0, 8) > 0)
			nbt_set(item, "Slot", nbt_new_integer(NBT_BYTE, g_rand_int(random) % 3));
		nbt_set(item, "n", nbt_new_integer(NBT_INT, g_rand_boolean(random)));
		nbt_append(items, item);
	}
	return chest;
}

Test(keyed, ignoring_items_is_removing_them_from_each_side)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(12);

	for (int round = 0; round < 3000; round++) {
		const char *list = round % 2 ? "Items" : "other";
		g_autofree char *text =
			g_strconcat(list, g_rand_boolean(random) ? "[{Slot:0b}]" : "[{n:1}]", NULL);
		g_autoptr(nbt_path_t) path = tree_path(text);
		g_autoptr(GPtrArray) ignored = g_ptr_array_new();
		g_autoptr(nbt_t) a = random_chest(random, list), b = random_chest(random, list);
		size_t count;

		g_ptr_array_add(ignored, path);
		count = nbt_diff(a, b, &(struct nbt_diff_options){.ignored = ignored}, NULL, NULL);
		nbt_path_remove(path, a);
		nbt_path_remove(path, b);
		cr_assert_eq(count, nbt_diff(a, b, NULL, NULL, NULL), "round %d", round);
	}
}

static void list_keyed_path(const char *path, const struct nbt_pair *pair, void *out)
{
	g_autofree char *keyed = nbt_pair_keyed_path(pair);

	(void)path;
	g_string_append_printf(out, "%s ", keyed);
}

Test(keyed, a_change_can_spell_its_path_with_keys)
{
	g_autoptr(nbt_t) a = tree_from("{Items:[{Slot:0b,count:1},{Slot:1b,count:1},{Slot:1b}],"
				       "Tags:[a],attributes:[{id:a,modifiers:[]}]}");
	g_autoptr(nbt_t) b = tree_from("{Items:[{Slot:1b,count:2},{Slot:1b},{Slot:0b,count:2}],"
				       "Tags:[],attributes:[{id:a,modifiers:[{id:m}]}]}");
	g_autoptr(GString) paths = g_string_new(NULL);

	nbt_diff(a, b, NULL, list_keyed_path, paths);
	cr_assert_str_eq(paths->str, "Items[{Slot:0b}].count Items[1].count Tags[0] "
				     "attributes[{id:\"a\"}].modifiers[{id:\"m\"}] ");
}
