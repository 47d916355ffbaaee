#include "restore/riders.h"

#include "restore/raw_nbt.h"
#include "restore/record_notes.h"

/* NBT cannot nest more riders than this, so a taller stack must be a cycle. */
#define STACK_LIMIT 256

struct rider {
	uint32_t index, vehicle;
	uint32_t bottom; /* the lowest vehicle of its stack */
	uint32_t seat;	 /* its place in the vehicle's Passengers, or NO_INDEX */
};

/* What is known of a stack, kept at the index of its lowest vehicle. */
enum stack_flag {
	STACK_OUT_OF_ORDER = 1 << 0, /* one summon would bring it in another order */
	STACK_UNNAMED = 1 << 1,	     /* a member could not be summoned alone and then named */
};

static bool is_rider(const struct fork *fork, size_t index)
{
	return fork->records[index].flags & RECORD_RIDER;
}

static uint32_t lowest_vehicle(const struct fork *fork, uint32_t at)
{
	for (int depth = 0; at != NO_INDEX && depth < STACK_LIMIT; depth++) {
		if (!is_rider(fork, at))
			return at;
		fork_vehicle(fork, at, &at);
	}
	return NO_INDEX;
}

bool plan_is_carried(const struct plan *plan, size_t index)
{
	return is_rider(plan->fork, index) && !(plan->traits[index] & TRAIT_ALONE);
}

uint32_t plan_carrier(const struct plan *plan, size_t index)
{
	return plan_is_carried(plan, index) ? lowest_vehicle(plan->fork, index) : index;
}

/* A rider is in its place only if its vehicle is in `path`: the last record and all under it. */
static bool follows_vehicle(GArray *path, uint32_t index, uint32_t vehicle)
{
	guint depth = path->len;

	while (depth && g_array_index(path, uint32_t, depth - 1) != vehicle)
		depth--;
	g_array_set_size(path, depth);
	g_array_append_val(path, index);
	return depth > 0;
}

/* The riders whose stack is all in the fork. */
static GArray *find_riders(const struct fork *fork, uint8_t *stacks)
{
	GArray *riders = g_array_new(FALSE, FALSE, sizeof(struct rider));
	g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(uint32_t));

	for (uint32_t i = 0; i < fork->count; i++) {
		struct rider rider = {.index = i,
				      .vehicle = NO_INDEX,
				      .bottom = lowest_vehicle(fork, i),
				      .seat = NO_INDEX};
		bool in_place;

		if (is_rider(fork, i))
			fork_vehicle(fork, i, &rider.vehicle);
		in_place = follows_vehicle(path, i, rider.vehicle);
		if (rider.bottom == i || rider.bottom == NO_INDEX)
			continue;
		if (!in_place)
			stacks[rider.bottom] |= STACK_OUT_OF_ORDER;
		g_array_append_val(riders, rider);
	}
	return riders;
}

static int compare_indexes(uint32_t a, uint32_t b)
{
	return (a > b) - (a < b);
}

static int compare_seats(const void *first, const void *second)
{
	const struct rider *a = first, *b = second;

	return compare_indexes(a->vehicle, b->vehicle) ?: compare_indexes(a->seat, b->seat);
}

static int compare_mounts(const void *first, const void *second)
{
	return compare_indexes(((const struct mount *)first)->after,
			       ((const struct mount *)second)->after);
}

/* Sets the seat of each record that this NBT lists as a passenger. */
static void read_seats(const struct fork *fork, const char *nbt, GHashTable *seats)
{
	g_autoptr(nbt_t) passengers = raw_nbt_get(nbt, "Passengers");

	g_hash_table_remove_all(seats);
	for (uint32_t seat = 0; nbt_is(passengers, NBT_LIST) && seat < passengers->count; seat++) {
		const struct nbt *tag = nbt_get(passengers->items[seat], "UUID");
		struct uuid uuid;

		if (tag && nbt_to_uuid(tag, &uuid))
			g_hash_table_insert(seats, GUINT_TO_POINTER(fork_find(fork, uuid)),
					    GUINT_TO_POINTER(seat));
	}
}

/* Sorts the riders by vehicle and seat. The first seat steers, so the seats must come back too. */
static bool seat_riders(const struct fork *fork, GArray *riders, uint8_t *stacks, struct task *task,
			GError **error)
{
	g_autoptr(GString) nbt = g_string_new(NULL);
	g_autoptr(GHashTable) seats = g_hash_table_new(NULL, NULL);

	g_array_sort(riders, compare_seats);
	for (guint i = 0; i < riders->len; i++) {
		struct rider *rider = &g_array_index(riders, struct rider, i);
		bool first = !i || rider[-1].vehicle != rider->vehicle;
		void *seat;

		if (first) {
			if (!task_continues(task, error) ||
			    !fork_read_nbt(fork, rider->vehicle, nbt, error))
				return false;
			read_seats(fork, nbt->str, seats);
		}
		if (g_hash_table_lookup_extended(seats, GUINT_TO_POINTER(rider->index), NULL,
						 &seat))
			rider->seat = GPOINTER_TO_UINT(seat);
		if (!first && rider->seat < rider[-1].seat)
			stacks[rider->bottom] |= STACK_OUT_OF_ORDER;
	}
	g_array_sort(riders, compare_seats);
	return true;
}

/* The ride command names both entities by uuid. */
static bool note_if_unnamed(const struct fork *fork, uint32_t index, uint8_t *stack, GError **error)
{
	g_autoptr(GString) nbt = g_string_new(NULL);
	uint32_t flags = fork->records[index].flags;

	if (!fork_read_nbt(fork, index, nbt, error))
		return false;
	if (!(flags & RECORD_HAS_UUID) || flags & RECORD_ODD_UUID || !raw_nbt_has_uuid(nbt->str))
		*stack |= STACK_UNNAMED;
	return true;
}

static bool find_unnamed(const struct fork *fork, const GArray *riders, uint8_t *stacks,
			 struct task *task, GError **error)
{
	for (guint i = 0; i < riders->len; i++) {
		const struct rider *rider = &g_array_index(riders, struct rider, i);
		uint8_t *stack = &stacks[rider->bottom];
		bool first = !i || rider[-1].vehicle != rider->vehicle;

		if (*stack != STACK_OUT_OF_ORDER)
			continue;
		if (!task_continues(task, error) ||
		    !note_if_unnamed(fork, rider->index, stack, error) ||
		    (first && !note_if_unnamed(fork, rider->vehicle, stack, error)))
			return false;
	}
	return true;
}

static void add_mount(struct plan *plan, struct mount mount, struct record_notes *warnings)
{
	uint32_t earlier = MIN(mount.rider, mount.vehicle);

	plan->traits[mount.rider] |= TRAIT_ALONE;
	plan->traits[mount.vehicle] |= TRAIT_ALONE;
	if (mount.after >= plan->to) {
		if (mount.rider >= plan->from && mount.rider < plan->to)
			record_notes_add(
				warnings, plan->fork, mount.rider,
				"this rider is mounted only by the window that takes index %u",
				mount.after);
	} else if (mount.after >= plan->from) {
		g_array_append_val(plan->mounts, mount);
		if (earlier < plan->from)
			record_notes_add(warnings, plan->fork, earlier,
					 "this %s is before the window, and must be there already",
					 earlier == mount.rider ? "rider" : "vehicle");
	}
}

/* A rider mounts as soon as it, its vehicle and the riders in the seats before it are there. */
static void plan_mounts(struct plan *plan, const GArray *riders, const uint8_t *stacks,
			struct record_notes *warnings)
{
	struct mount mount = {.vehicle = NO_INDEX};

	for (guint i = 0; i < riders->len; i++) {
		const struct rider *rider = &g_array_index(riders, struct rider, i);

		if (stacks[rider->bottom] != STACK_OUT_OF_ORDER ||
		    !chosen_has(plan->chosen, rider->index))
			continue;
		if (mount.vehicle != rider->vehicle)
			mount.after = mount.vehicle = rider->vehicle;
		mount.rider = rider->index;
		mount.after = MAX(mount.after, rider->index);
		add_mount(plan, mount, warnings);
	}
	g_array_sort(plan->mounts, compare_mounts);
}

/* What keeps a record from riding as it was recorded, or NULL. */
static const char *riding_problem(const struct plan *plan, const uint8_t *stacks, size_t index)
{
	uint32_t carrier = plan_carrier(plan, index), vehicle;

	fork_vehicle(plan->fork, index, &vehicle);
	if (!is_rider(plan->fork, index) && vehicle != NO_INDEX)
		return "it has a vehicle but is not marked \"restorable\": false, so the game may "
		       "refuse it as a duplicate";
	if (carrier == index)
		return NULL;
	if (carrier == NO_INDEX)
		return "its vehicle is not in the fork (it may have been a player), so this rider "
		       "cannot come back, nor can the order";
	if (stacks[carrier])
		return "this rider must be mounted after its summon, but it or another of its "
		       "stack "
		       "has no UUID tag to name it by, so the order cannot come back";
	if (carrier < plan->from)
		return "this rider's vehicle is before the window, and must be there already";
	return NULL;
}

bool riders_plan(struct plan *plan, struct task *task, GError **error)
{
	const struct fork *fork = plan->fork;
	g_autofree uint8_t *stacks = g_new0(uint8_t, fork->count + 1);
	g_autoptr(GArray) riders = find_riders(fork, stacks);
	struct record_notes warnings = {.lines = plan->warnings};

	if (!seat_riders(fork, riders, stacks, task, error) ||
	    !find_unnamed(fork, riders, stacks, task, error))
		return false;
	plan_mounts(plan, riders, stacks, &warnings);
	for (size_t i = plan->from; i < plan->to; i = plan_next(plan, i)) {
		const char *problem = riding_problem(plan, stacks, i);

		plan->commands += !is_rider(fork, i);
		plan->summons += !plan_is_carried(plan, i);
		if (problem)
			record_notes_add(&warnings, fork, i, "%s", problem);
	}
	record_notes_close(&warnings, "riders like these");
	return true;
}

const struct mount *plan_mounts_after(const struct plan *plan, size_t index, size_t *count)
{
	const struct mount *mounts = (const struct mount *)plan->mounts->data;
	guint first;

	*count = 0;
	if (!g_array_binary_search(plan->mounts, &(struct mount){.after = index}, compare_mounts,
				   &first))
		return NULL;
	while (first && mounts[first - 1].after == index)
		first--;
	while (first + *count < plan->mounts->len && mounts[first + *count].after == index)
		++*count;
	return &mounts[first];
}
