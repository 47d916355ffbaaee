#include "demo/scene.h"

#include <math.h>

#define SEED 262
#define GROUND 56.0
#define RAIL_HEIGHT 0.0625
#define CART_SPEED 0.4
#define RESTING_FALL (-0.0784000015258789) /* a standing mob's vertical motion */

#define LOOP_CARTS 60
#define CUBES 200
#define SPUR_CART_INDEX 211 /* of the minecart on the spur */
#define SPUR_CART_DELAY 6   /* how many places later it ticks in the second run */
#define PUSH_REACH 4.6
#define HURT_REACH 2.5
#define CRUSHED 2

struct area {
	double x, z, width, depth;
};

static const struct area loop = {96.5, 32.5, 62, 46};
static const struct area pen = {104, 46, 16, 16};
static const struct area gate = {104, 54.5, 0, 0};
static const struct area sorter = {104, 69, 14, 4};
static const struct area pond = {128, 70, 2, 2};

static const struct herd {
	enum species species;
	int count;
	struct area area;
} herds[] = {
	{COW, 40, {126, 37, 13, 13}},
	{SHEEP, 36, {142, 37, 12, 13}},
	{CHICKEN, 18, {127, 56, 6, 6}},
	{VILLAGER, 14, {140, 58, 14, 15}},
};

static const struct marker {
	const char *name, *tag;
	double x, z;
} markers[] = {
	{"Pen NW", "pen", 103.5, 45.5},	       {"Pen NE", "pen", 120.5, 45.5},
	{"Pen SW", "pen", 103.5, 62.5},	       {"Pen SE", "pen", 120.5, 62.5},
	{"Start line", "timing", 100.5, 35.5}, {"硫黄キューブ実験", "title", 112.5, 41.5},
};

struct scene {
	GArray *actors;
	GRand *random;
	int carts; /* on the loop so far */
};

static struct actor *actor_at(GArray *actors, size_t index)
{
	return &g_array_index(actors, struct actor, index);
}

static uint64_t random_bits(GRand *random)
{
	uint64_t high = g_rand_int(random);

	return high << 32 | g_rand_int(random);
}

/* Adds an actor somewhere in the area. The result is valid until the next one is added. */
static struct actor *add(struct scene *scene, enum species species, struct area area)
{
	struct actor actor = {.species = species};

	/* The uuid is of version 4, as the game's are. */
	actor.uuid.high = (random_bits(scene->random) & ~UINT64_C(0xf000)) | 0x4000;
	actor.uuid.low = random_bits(scene->random) >> 2 | UINT64_C(1) << 63;
	actor.pos[0] = area.x + area.width * g_rand_double(scene->random);
	actor.pos[1] = GROUND;
	actor.pos[2] = area.z + area.depth * g_rand_double(scene->random);
	actor.yaw = (float)g_rand_double_range(scene->random, -180, 180);
	actor.variant = g_rand_int_range(scene->random, 0, 4000);
	for (int slot = 0; slot < ACTOR_SLOTS; slot++)
		actor.counts[slot] = g_rand_int_range(scene->random, 1, 60);
	g_array_append_val(scene->actors, actor);
	return actor_at(scene->actors, scene->actors->len - 1);
}

static void add_mob(struct scene *scene, enum species species, struct area area)
{
	add(scene, species, area)->vel[1] = RESTING_FALL;
}

static void add_cart(struct scene *scene, enum species species, double x, double z, int heading)
{
	static const int step[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
	struct actor *cart = add(scene, species, (struct area){.x = x, .z = z});

	cart->pos[1] += RAIL_HEIGHT;
	cart->vel[0] = CART_SPEED * step[heading][0];
	cart->vel[2] = CART_SPEED * step[heading][1];
	cart->yaw = (float)(90 * heading);
}

/* The carts are evenly spaced and run clockwise. Every third one carries goods. */
static void add_loop_cart(struct scene *scene)
{
	static const enum species train[] = {MINECART, MINECART, CHEST_MINECART,
					     MINECART, MINECART, HOPPER_MINECART};
	enum species species = train[scene->carts % G_N_ELEMENTS(train)];
	double half = loop.width + loop.depth;
	double along = 2 * half * scene->carts++ / LOOP_CARTS;
	bool back = along >= half;
	double x, z;

	along -= back ? half : 0;
	x = MIN(along, loop.width);
	z = along - x;
	add_cart(scene, species, loop.x + (back ? loop.width - x : x),
		 loop.z + (back ? loop.depth - z : z), 2 * back + (along >= loop.width));
}

static void add_markers(struct scene *scene)
{
	for (size_t i = 0; i < G_N_ELEMENTS(markers); i++) {
		struct area spot = {.x = markers[i].x, .z = markers[i].z};
		struct actor *stand = add(scene, ARMOR_STAND, spot);

		stand->name = markers[i].name;
		stand->tag = markers[i].tag;
		stand->yaw = 0;
	}
}

static void add_ferry(struct scene *scene)
{
	const struct actor *boat = add(scene, BOAT, pond);
	struct actor *rider =
		add(scene, VILLAGER, (struct area){.x = boat->pos[0], .z = boat->pos[2]});

	rider->pos[1] += 0.1875;
	rider->name = "Ferryman";
	rider->rides = true;
}

/* The pen was filled while the carts were put on the rails, so their ticks alternate. */
static void add_experiment(struct scene *scene)
{
	for (int cubes = 0; cubes < CUBES;) {
		if (scene->actors->len == SPUR_CART_INDEX) {
			add_cart(scene, MINECART, gate.x - 0.5, gate.z, 0);
			actor_at(scene->actors, SPUR_CART_INDEX)->tag = "ram";
		} else if (scene->actors->len % 4 == 0 && scene->carts < LOOP_CARTS) {
			add_loop_cart(scene);
		} else {
			add_mob(scene, SULFUR_CUBE, pen);
			cubes++;
		}
	}
}

GArray *scene_new(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
	struct scene scene = {.actors = g_array_new(FALSE, FALSE, sizeof(struct actor)),
			      .random = random};

	add_markers(&scene);
	for (size_t i = 0; i < G_N_ELEMENTS(herds); i++)
		for (int n = 0; n < herds[i].count; n++)
			add_mob(&scene, herds[i].species, herds[i].area);
	add_ferry(&scene);
	for (int n = 0; n < 28; n++)
		add(&scene, ITEM, sorter);
	add_experiment(&scene);
	return scene.actors;
}

static double gate_distance(const struct actor *actor)
{
	return hypot(actor->pos[0] - gate.x, actor->pos[2] - gate.z);
}

/* Only those that tick after the cart on the spur count, since the rest had already moved. */
static size_t nearest_to_gate(GArray *actors, enum species species)
{
	size_t nearest = 0;
	double least = INFINITY;

	for (size_t i = SPUR_CART_INDEX + SPUR_CART_DELAY + 1; i < actors->len; i++) {
		const struct actor *actor = actor_at(actors, i);

		if (actor->species == species && gate_distance(actor) < least) {
			least = gate_distance(actor);
			nearest = i;
		}
	}
	return nearest;
}

/* The push is away from the gate, and is stronger the nearer the actor stood. */
static void push(struct actor *cube)
{
	double distance = gate_distance(cube);
	double nearness = 1 - distance / PUSH_REACH;
	double scale = 4 * nearness * nearness / distance;
	double dx = (cube->pos[0] - gate.x) * scale, dz = (cube->pos[2] - gate.z) * scale;

	cube->pos[0] += dx;
	cube->pos[2] += dz;
	cube->vel[0] += dx / 8;
	cube->vel[2] += dz / 8;
	if (distance < HURT_REACH)
		cube->damage = 6;
}

static void delay_spur_cart(GArray *actors)
{
	struct actor cart = *actor_at(actors, SPUR_CART_INDEX);

	cart.pos[0] += 0.75;
	cart.vel[0] = 0.05;
	g_array_remove_index(actors, SPUR_CART_INDEX);
	g_array_insert_val(actors, SPUR_CART_INDEX + SPUR_CART_DELAY, cart);
}

void scene_diverge(GArray *actors)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(SEED + 1);
	struct scene scene = {.actors = actors, .random = random};

	delay_spur_cart(actors);
	for (int n = 0; n < CRUSHED; n++)
		g_array_remove_index(actors, nearest_to_gate(actors, SULFUR_CUBE));
	for (size_t i = 0; i < actors->len; i++) {
		struct actor *actor = actor_at(actors, i);

		if (actor->species == SULFUR_CUBE && gate_distance(actor) < PUSH_REACH)
			push(actor);
	}
	/* A passing hopper took one of the two drops, and the other still lies there. */
	actor_at(actors, nearest_to_gate(actors, HOPPER_MINECART))->counts[3]++;
	add(&scene, ITEM, (struct area){gate.x, gate.z, 1, 1})->counts[0] = 1;
}
