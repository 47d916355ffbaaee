/* Forks for tests, made of numbered entities. Each function fails the test if it cannot work. */
#pragma once

#include "fork/fork.h"
#include "tests/support/scratch.h"

struct test_entity {
	unsigned number; /* decides its uuid; from 1 */
	const char *type;
	double pos[3], vel[3];
	const char *tags; /* SNBT to go after its UUID, such as "Health:8.0f"; or NULL */
	unsigned vehicle; /* the number of what it rides, or 0 */
};

/* Entity 10 has 0000000a-0000-4000-8000-00000000000a. */
struct uuid test_uuid(unsigned number);
#define TEST_UUID(number) (uuid_format(test_uuid(number)).text)

/* Pigs at rest, numbered 1 to `count`, each at (number + 0.5, 64, -20.5). For g_free. */
struct test_entity *herd_new(size_t count);
void herd_swap(struct test_entity *herd, size_t first, size_t second);

/* A valid fork of the overworld at tick 77. A rider is also in its vehicle's Passengers. */
void forks_write(const char *dir, const struct test_entity *entities, size_t count);
void forks_write_herd(const char *dir, size_t count);

/* Replaces the first `old` in a file such as "a/meta.json", in place. */
void forks_edit(const char *path, const char *old, const char *replacement);

struct fork *forks_load(const char *dir);
