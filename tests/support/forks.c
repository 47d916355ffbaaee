#include "tests/support/forks.h"

#include "fork/write.h"

struct uuid test_uuid(unsigned number)
{
	return (struct uuid){(uint64_t)number << 32 | 0x4000, (uint64_t)1 << 63 | number};
}

struct test_entity *herd_new(size_t count)
{
	struct test_entity *herd = g_new(struct test_entity, count);

	for (unsigned number = 1; number <= count; number++)
		herd[number - 1] = (struct test_entity){.number = number,
							.type = "minecraft:pig",
							.pos = {number + 0.5, 64, -20.5}};
	return herd;
}

void herd_swap(struct test_entity *herd, size_t first, size_t second)
{
	struct test_entity held = herd[first];

	herd[first] = herd[second];
	herd[second] = held;
}

static void append_tags(GString *nbt, const struct test_entity *entity, const GPtrArray *riders)
{
	struct uuid id = test_uuid(entity->number);
	size_t carried = 0;

	g_string_append_printf(nbt, "UUID:[I;%d,%d,%d,%d]", (int32_t)(id.high >> 32),
			       (int32_t)id.high, (int32_t)(id.low >> 32), (int32_t)id.low);
	if (entity->tags)
		g_string_append_printf(nbt, ",%s", entity->tags);
	for (guint i = 0; i < riders->len; i++) {
		const struct test_entity *rider = riders->pdata[i];

		if (rider->vehicle != entity->number)
			continue;
		g_string_append_printf(nbt, "%s{id:\"%s\",", carried++ ? "," : ",Passengers:[",
				       rider->type);
		append_tags(nbt, rider, riders);
		g_string_append_c(nbt, '}');
	}
	if (carried)
		g_string_append_c(nbt, ']');
}

static void write_entity(struct fork_writer *writer, const struct test_entity *entity,
			 const GPtrArray *riders)
{
	g_autoptr(GString) nbt = g_string_new("{");
	g_autoptr(GError) error = NULL;
	struct uuid vehicle = test_uuid(entity->vehicle);
	struct fork_entry entry = {.uuid = test_uuid(entity->number),
				   .type = entity->type,
				   .vehicle = entity->vehicle ? &vehicle : NULL};

	append_tags(nbt, entity, riders);
	entry.nbt = g_string_append(nbt, "}")->str;
	memcpy(entry.pos, entity->pos, sizeof(entry.pos));
	memcpy(entry.vel, entity->vel, sizeof(entry.vel));
	if (!fork_writer_add(writer, &entry, &error))
		cr_assert_fail("%s", error->message);
}

void forks_write(const char *dir, const struct test_entity *entities, size_t count)
{
	char dimension[] = "minecraft:overworld";
	struct fork_meta meta = {.dimension = dimension, .has_tick = true, .tick = 77};
	g_autoptr(GError) error = NULL;
	g_autoptr(GPtrArray) riders = g_ptr_array_new();
	g_autoptr(fork_writer_t) writer = fork_writer_new(dir, &error);

	cr_assert(writer, "%s", error ? error->message : "");
	for (size_t i = 0; i < count; i++)
		if (entities[i].vehicle)
			g_ptr_array_add(riders, (void *)&entities[i]);
	for (size_t i = 0; i < count; i++)
		write_entity(writer, &entities[i], riders);
	if (!fork_writer_finish(writer, &meta, &error))
		cr_assert_fail("%s", error->message);
}

void forks_write_herd(const char *dir, size_t count)
{
	g_autofree struct test_entity *herd = herd_new(count);

	forks_write(dir, herd, count);
}

void forks_edit(const char *path, const char *old, const char *replacement)
{
	g_autofree char *before = scratch_read(path);
	g_autoptr(GString) text = g_string_new(before);

	cr_assert_eq(g_string_replace(text, old, replacement, 1), 1, "no %s in %s", old, path);
	scratch_write(path, text->str);
}

struct fork *forks_load(const char *dir)
{
	g_autoptr(GError) error = NULL;
	struct fork *fork = fork_load(dir, NULL, &error);

	cr_assert(fork, "%s", error ? error->message : "");
	return fork;
}
