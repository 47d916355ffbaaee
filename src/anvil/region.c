#include "anvil/region.h"

#include "anvil/inflate.h"

#define SECTOR_SIZE 4096
#define HEADER_SECTORS 2
#define RECORD_HEADER 5 /* the length, and the compression */
#define EXTERNAL 0x80
/* Beyond this region, a block's coordinate would not fit an int. */
#define REGION_COORDINATE_LIMIT (INT32_MAX / 512)
/* This stands for a location that the file is too short to hold. */
#define LOST_LOCATION 1

int grid_compare(struct grid_pos a, struct grid_pos b)
{
	if (a.z != b.z)
		return a.z < b.z ? -1 : 1;
	return (a.x > b.x) - (a.x < b.x);
}

static int by_position(const void *a, const void *b)
{
	return grid_compare(*(const struct grid_pos *)a, *(const struct grid_pos *)b);
}

struct chunk_range chunk_range_of_blocks(const int32_t from[3], const int32_t to[3])
{
	return (struct chunk_range){
		.least = {MIN(from[0], to[0]) >> 4, MIN(from[2], to[2]) >> 4},
		.most = {MAX(from[0], to[0]) >> 4, MAX(from[2], to[2]) >> 4},
	};
}

struct chunk_range chunk_range_of_list(GArray *chunks)
{
	struct chunk_range range = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}, chunks};

	g_array_sort(chunks, by_position);
	for (guint i = 0; i < chunks->len; i++) {
		struct grid_pos pos = g_array_index(chunks, struct grid_pos, i);

		range.least =
			(struct grid_pos){MIN(range.least.x, pos.x), MIN(range.least.z, pos.z)};
		range.most = (struct grid_pos){MAX(range.most.x, pos.x), MAX(range.most.z, pos.z)};
	}
	return range;
}

static bool is_between(struct grid_pos pos, struct grid_pos least, struct grid_pos most)
{
	return pos.x >= least.x && pos.x <= most.x && pos.z >= least.z && pos.z <= most.z;
}

static bool in_range(const struct chunk_range *range, struct grid_pos chunk)
{
	return is_between(chunk, range->least, range->most) &&
	       (!range->listed || g_array_binary_search(range->listed, &chunk, by_position, NULL));
}

struct grid_pos region_chunk_at(struct grid_pos region, unsigned slot)
{
	return (struct grid_pos){region.x * REGION_SIDE + (int32_t)(slot % REGION_SIDE),
				 region.z * REGION_SIDE + (int32_t)(slot / REGION_SIDE)};
}

static struct grid_pos region_of_chunk(struct grid_pos chunk)
{
	return (struct grid_pos){chunk.x >> 5, chunk.z >> 5};
}

bool region_overlaps(struct grid_pos region, const struct chunk_range *range)
{
	return is_between(region, region_of_chunk(range->least), region_of_chunk(range->most));
}

unsigned region_slot_of(struct grid_pos chunk)
{
	return (chunk.x & (REGION_SIDE - 1)) + (chunk.z & (REGION_SIDE - 1)) * REGION_SIDE;
}

static bool parse_coordinate(const char *text, int32_t limit, int32_t *coordinate)
{
	gint64 value = 0;
	char printed[16];

	g_ascii_string_to_signed(text, 10, -limit, limit, &value, NULL);
	*coordinate = (int32_t)value;
	/* The game opens no other spelling, such as 00. */
	g_snprintf(printed, sizeof(printed), "%d", *coordinate);
	return g_str_equal(text, printed);
}

static bool parse_name(const char *name, const char *prefix, const char *suffix, int32_t limit,
		       struct grid_pos *pos)
{
	g_auto(GStrv) parts = g_strsplit(name, ".", 0);

	return g_strv_length(parts) == 4 && g_str_equal(parts[0], prefix) &&
	       g_str_equal(parts[3], suffix) && parse_coordinate(parts[1], limit, &pos->x) &&
	       parse_coordinate(parts[2], limit, &pos->z);
}

bool region_parse_name(const char *name, struct grid_pos *pos)
{
	return parse_name(name, "r", "mca", REGION_COORDINATE_LIMIT, pos);
}

static struct region *open_path(const char *path, struct grid_pos pos,
				const struct chunk_range *range, GError **error)
{
	g_autoptr(region_t) region = g_new0(struct region, 1);
	g_autofree char *dir = g_path_get_dirname(path), *dir_name = g_path_get_basename(dir);
	g_autoptr(GError) problem = NULL;
	bool is_empty = false;
	size_t slots = 0;

	region->pos = pos;
	region->of_entities = g_str_equal(dir_name, "entities");
	if (file_open(&region->file, g_strdup(path), &problem)) {
		is_empty = region->file.status.st_size == 0;
		slots = MIN(region->file.status.st_size / sizeof(uint32_t), REGION_SLOTS);
	} else {
		region->problem = g_strdup(problem->message + strlen(path) + strlen(": "));
	}
	if (!file_read(&region->file, 0, slots * sizeof(uint32_t), region->locations, error))
		return NULL;
	for (unsigned slot = 0; !is_empty && slot < REGION_SLOTS; slot++) {
		uint32_t *location = &region->locations[slot];

		*location = slot < slots ? GUINT32_FROM_BE(*location) : LOST_LOCATION;
		if (*location && !in_range(range, region_chunk_at(pos, slot)))
			*location = 0;
	}
	return g_steal_pointer(&region);
}

struct region *region_open(const struct region_entry *entry, const struct chunk_range *range,
			   GError **error)
{
	g_autoptr(region_t) region = open_path(entry->path, entry->pos, range, error);

	if (!region || (!region->problem && !file_unchanged(entry->path, &entry->status, error)))
		return NULL;
	return g_steal_pointer(&region);
}

bool region_refers_to(const char *dir, const char *name)
{
	g_autoptr(region_t) region = NULL;
	g_autofree char *path = NULL;
	struct grid_pos chunk, pos;
	uint8_t header[RECORD_HEADER];
	uint64_t sector;

	if (!parse_name(name, "c", "mcc", REGION_COORDINATE_LIMIT * REGION_SIDE, &chunk))
		return false;
	pos = region_of_chunk(chunk);
	path = g_strdup_printf("%s/r.%d.%d.mca", dir, pos.x, pos.z);
	region = open_path(path, pos, &EVERY_CHUNK, NULL);
	sector = region ? region->locations[region_slot_of(chunk)] >> 8 : 0;
	return sector >= HEADER_SECTORS &&
	       file_read(&region->file, sector * SECTOR_SIZE, sizeof(header), header, NULL) &&
	       header[RECORD_HEADER - 1] & EXTERNAL;
}

bool region_has_lost_header(const char *path)
{
	g_autoptr(region_t) region = open_path(path, (struct grid_pos){0}, &EVERY_CHUNK, NULL);

	for (unsigned slot = 0; slot < REGION_SLOTS; slot++)
		if (region_has(region, slot))
			return false;
	return region && region->file.status.st_size > HEADER_SECTORS * SECTOR_SIZE;
}

void region_close(struct region *region)
{
	if (!region)
		return;
	file_close(&region->file);
	g_free(region->problem);
	g_free(region);
}

bool region_unchanged(const struct region *region, GError **error)
{
	return !region || region->problem ||
	       file_unchanged(region->file.path, &region->file.status, error);
}

bool region_has(const struct region *region, unsigned slot)
{
	return region && region->locations[slot];
}

static void clear_entry(void *entry)
{
	g_free(((struct region_entry *)entry)->path);
}

static int by_entry_position(const void *a, const void *b)
{
	return grid_compare(((const struct region_entry *)a)->pos,
			    ((const struct region_entry *)b)->pos);
}

static bool add_entry(GArray *regions, const char *dir, const char *name,
		      const struct chunk_range *range, GError **error)
{
	g_autofree char *path = g_build_filename(dir, name, NULL);
	g_autoptr(region_t) region = NULL;
	struct region_entry entry = {0};

	if (!region_parse_name(name, &entry.pos) || !region_overlaps(entry.pos, range))
		return true;
	region = open_path(path, entry.pos, range, error);
	if (!region)
		return false;
	entry.path = g_steal_pointer(&path);
	entry.status = region->file.status;
	for (unsigned slot = 0; slot < REGION_SLOTS; slot++)
		entry.chunks += region_has(region, slot);
	g_array_append_val(regions, entry);
	return true;
}

GArray *regions_list(const char *dir, const struct chunk_range *range, GError **error)
{
	g_autoptr(GArray) regions = g_array_new(FALSE, FALSE, sizeof(struct region_entry));
	g_autoptr(GError) problem = NULL;
	g_autoptr(GDir) folder = g_dir_open(dir, 0, &problem);

	g_array_set_clear_func(regions, clear_entry);
	if (!folder && (!g_error_matches(problem, G_FILE_ERROR, G_FILE_ERROR_NOENT) ||
			g_file_test(dir, G_FILE_TEST_IS_SYMLINK))) {
		g_propagate_error(error, g_steal_pointer(&problem));
		return NULL;
	}
	for (const char *name; folder && (name = g_dir_read_name(folder));)
		if (!add_entry(regions, dir, name, range, error))
			return NULL;
	g_array_sort(regions, by_entry_position);
	return g_steal_pointer(&regions);
}

size_t regions_count_chunks(const GArray *regions)
{
	size_t count = 0;

	for (guint i = 0; i < regions->len; i++)
		count += g_array_index(regions, struct region_entry, i).chunks;
	return count;
}

static bool read_bytes(const struct file *file, uint64_t offset, size_t length,
		       struct stored_chunk *chunk, GError **error)
{
	if (length > CHUNK_SIZE_LIMIT)
		return fail_chunk_size(error);
	if (length >= chunk->capacity) {
		g_free(chunk->buffer);
		chunk->capacity = length + SECTOR_SIZE;
		chunk->buffer = g_malloc(chunk->capacity);
	}
	chunk->bytes = (struct bytes){chunk->buffer, length};
	return file_read(file, offset, length, chunk->buffer, error);
}

static bool read_external(const struct region *region, unsigned slot, struct stored_chunk *chunk,
			  GError **error)
{
	struct grid_pos pos = region_chunk_at(region->pos, slot);
	g_autofree char *dir = g_path_get_dirname(region->file.path);
	g_autoptr(GError) problem = NULL;
	g_auto(file_t) file = {.fd = -1};

	if (!file_open(&file, g_strdup_printf("%s/c.%d.%d.mcc", dir, pos.x, pos.z), &problem))
		return fail(error, ERROR_DAMAGED, "%s", problem->message);
	return read_bytes(&file, 0, file.status.st_size, chunk, error);
}

bool region_read(const struct region *region, unsigned slot, struct stored_chunk *chunk,
		 GError **error)
{
	uint32_t location = region->locations[slot], length;
	uint64_t offset = (uint64_t)(location >> 8) * SECTOR_SIZE;
	uint64_t size = region->file.status.st_size, room = (location & 0xff) * SECTOR_SIZE;

	chunk->of_entities = region->of_entities;
	if (region->problem)
		return fail(error, ERROR_DAMAGED, "the file cannot be opened: %s", region->problem);
	if (size < HEADER_SECTORS * SECTOR_SIZE)
		return fail(error, ERROR_DAMAGED,
			    "the file is too short to hold a region's header");
	if (offset + RECORD_HEADER > size)
		return fail(error, ERROR_DAMAGED, "the file ends before it");
	if (offset < HEADER_SECTORS * SECTOR_SIZE || !room)
		return fail(error, ERROR_DAMAGED, "the header gives it no place");
	/* The last chunk's sectors need not be padded, and some servers overrun theirs. */
	room = MIN(room, size - offset);
	if (!read_bytes(&region->file, offset, room, chunk, error))
		return false;
	memcpy(&length, chunk->buffer, sizeof(length));
	length = GUINT32_FROM_BE(length);
	chunk->compression = chunk->buffer[sizeof(length)] & ~EXTERNAL;
	if (!length)
		return fail(error, ERROR_DAMAGED, "its length is 0");
	if (chunk->buffer[sizeof(length)] & EXTERNAL)
		return read_external(region, slot, chunk, error);
	if (offset + sizeof(length) + length > size)
		return fail(error, ERROR_DAMAGED, "the file ends inside it");
	if (sizeof(length) + (uint64_t)length > room)
		return read_bytes(&region->file, offset + RECORD_HEADER, length - 1, chunk, error);
	chunk->bytes = (struct bytes){chunk->buffer + RECORD_HEADER, length - 1};
	return true;
}

bool region_prefix_error(const struct region *region, unsigned slot, GError **error)
{
	struct grid_pos pos = region_chunk_at(region->pos, slot);

	if (error && !error_is(*error, ERROR_CHANGED))
		g_prefix_error(error, "%s: chunk %d,%d: ", region->file.path, pos.x, pos.z);
	return false;
}
