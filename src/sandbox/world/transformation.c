/*
 * The matrix is split by the singular value decomposition of McAdams and others, as in the game. It
 * is done in floats and the scales are not sorted, since packs read lengths and quotients off them.
 */
#include "sandbox/world/transformation.h"

#include <math.h>

#define JACOBI_SWEEPS 5
#define NEGLIGIBLE 1e-6F

struct matrix {
	float at[3][3]; /* by row, then column */
};

struct quaternion {
	float at[4]; /* x, y, z and w */
};

/* A rotation within a plane, as the sine and cosine of half its angle. */
struct turn {
	float sine, cosine;
};

/* A turn from axis p towards axis q goes around the third axis, in the direction of `sign`. */
static const struct plane {
	int p, q, axis;
	float sign;
} planes[] = {{0, 1, 2, 1}, {0, 2, 1, -1}, {1, 2, 0, 1}};

static struct matrix product(struct matrix a, struct matrix b)
{
	struct matrix result;

	for (int i = 0; i < 3; i++)
		for (int j = 0; j < 3; j++)
			result.at[i][j] = a.at[i][0] * b.at[0][j] +
					  (a.at[i][1] * b.at[1][j] + a.at[i][2] * b.at[2][j]);
	return result;
}

static struct matrix transposed(struct matrix a)
{
	struct matrix result;

	for (int i = 0; i < 3; i++)
		for (int j = 0; j < 3; j++)
			result.at[i][j] = a.at[j][i];
	return result;
}

static struct matrix matrix_of_quaternion(struct quaternion rotation)
{
	float x = rotation.at[0], y = rotation.at[1], z = rotation.at[2], w = rotation.at[3];

	return (struct matrix){{
		{w * w + x * x - z * z - y * y, 2 * (x * y - z * w), 2 * (x * z + y * w)},
		{2 * (x * y + z * w), y * y - z * z + w * w - x * x, 2 * (y * z - x * w)},
		{2 * (x * z - y * w), 2 * (y * z + x * w), z * z - y * y - x * x + w * w},
	}};
}

static struct turn normalized(float sine, float cosine)
{
	float scale = 1 / sqrtf(sine * sine + cosine * cosine);

	return (struct turn){sine * scale, cosine * scale};
}

/* Adds a turn to `rotation`, and returns the matrix of that turn alone. */
static struct matrix add_turn(struct quaternion *rotation, const struct plane *plane,
			      struct turn turn)
{
	const struct quaternion old = *rotation;
	int axis = plane->axis, next = (axis + 1) % 3, last = (axis + 2) % 3;
	float sine = turn.sine * plane->sign;
	struct matrix matrix = {0};

	rotation->at[axis] = old.at[axis] * turn.cosine + old.at[3] * sine;
	rotation->at[next] = old.at[next] * turn.cosine + old.at[last] * sine;
	rotation->at[last] = old.at[last] * turn.cosine - old.at[next] * sine;
	rotation->at[3] = old.at[3] * turn.cosine - old.at[axis] * sine;
	matrix.at[axis][axis] = 1;
	matrix.at[plane->p][plane->p] = matrix.at[plane->q][plane->q] =
		turn.cosine * turn.cosine - turn.sine * turn.sine;
	matrix.at[plane->q][plane->p] = 2 * turn.sine * turn.cosine;
	matrix.at[plane->p][plane->q] = -matrix.at[plane->q][plane->p];
	return matrix;
}

/* Returns a turn of at most 45 degrees that shrinks a symmetric matrix's element (p, q). */
static struct turn jacobi_turn(float pp, float pq, float qq)
{
	float gap = 2 * (pp - qq);

	if ((3 + 2 * sqrtf(2)) * pq * pq < gap * gap)
		return normalized(pq, gap);
	return (struct turn){(float)sin(G_PI / 8), (float)cos(G_PI / 8)};
}

/* Makes a symmetric matrix diagonal, and returns the rotation that does so. */
static struct quaternion diagonalize(struct matrix *matrix)
{
	struct quaternion rotation = {{0, 0, 0, 1}};
	float squares = 0;

	for (int step = 0; step < JACOBI_SWEEPS * 3; step++) {
		const struct plane *plane = &planes[step % 3];
		int p = plane->p, q = plane->q;
		float above = matrix->at[p][q], below = matrix->at[q][p];
		struct matrix turn;

		if (!(above * above + below * below > NEGLIGIBLE))
			continue;
		turn = add_turn(
			&rotation, plane,
			jacobi_turn(matrix->at[p][p], (above + below) / 2, matrix->at[q][q]));
		*matrix = product(transposed(turn), product(*matrix, turn));
	}
	for (int i = 0; i < 4; i++)
		squares += rotation.at[i] * rotation.at[i];
	for (int i = 0; i < 4; i++)
		rotation.at[i] *= 1 / sqrtf(squares);
	return rotation;
}

/* Returns the turn that brings the vector (along, across) onto its first axis. */
static struct turn aligning_turn(float along, float across)
{
	float length = (float)hypot(along, across);
	float sine = length > NEGLIGIBLE ? across : 0;
	float cosine = fabsf(along) + fmaxf(length, NEGLIGIBLE);

	return along < 0 ? normalized(cosine, sine) : normalized(sine, cosine);
}

static struct nbt *new_floats(const float *values, int count)
{
	struct nbt *list = nbt_new(NBT_LIST);

	/* Adding 0 turns -0 into 0, as the game's tags do. */
	for (int i = 0; i < count; i++)
		nbt_append(list, nbt_new_number(NBT_FLOAT, values[i] + 0.0F));
	return list;
}

static bool read_floats(const struct nbt *list, float *values, uint32_t count)
{
	if (!nbt_is_sequence(list) || list->count != count)
		return false;
	for (uint32_t i = 0; i < count; i++) {
		if (!nbt_is_number(list->items[i]))
			return false;
		values[i] = (float)nbt_number(list->items[i]);
	}
	return true;
}

static struct nbt *split_matrix(const float elements[16])
{
	struct nbt *parts = nbt_new(NBT_COMPOUND);
	struct quaternion left = {{0, 0, 0, 1}}, right;
	struct matrix matrix, squared;
	float factor = 1 / elements[15], translation[3], scale[3];

	for (int i = 0; i < 3; i++) {
		translation[i] = elements[4 * i + 3] * factor;
		for (int j = 0; j < 3; j++)
			matrix.at[i][j] = elements[4 * i + j] * factor;
	}
	squared = product(transposed(matrix), matrix);
	right = diagonalize(&squared);
	matrix = product(matrix, matrix_of_quaternion(right));
	for (size_t i = 0; i < G_N_ELEMENTS(planes); i++) {
		int p = planes[i].p, q = planes[i].q;
		/* A column of zeros has no direction, so the plane's other column gives it. */
		struct turn turn = squared.at[p][p] < NEGLIGIBLE
					   ? aligning_turn(matrix.at[q][q], -matrix.at[p][q])
					   : aligning_turn(matrix.at[p][p], matrix.at[q][p]);

		matrix = product(transposed(add_turn(&left, &planes[i], turn)), matrix);
	}
	for (int i = 0; i < 3; i++) {
		scale[i] = matrix.at[i][i];
		right.at[i] = -right.at[i];
	}
	nbt_set(parts, "translation", new_floats(translation, 3));
	nbt_set(parts, "left_rotation", new_floats(left.at, 4));
	nbt_set(parts, "scale", new_floats(scale, 3));
	nbt_set(parts, "right_rotation", new_floats(right.at, 4));
	return parts;
}

static void convert_axis_angle(struct nbt *parts, const char *key)
{
	const struct nbt *rotation = nbt_get(parts, key), *angle = nbt_get(rotation, "angle");
	float quaternion[4], half;

	if (!nbt_is_number(angle) || !read_floats(nbt_get(rotation, "axis"), quaternion, 3))
		return;
	half = (float)nbt_number(angle) / 2;
	for (int i = 0; i < 3; i++)
		quaternion[i] *= (float)sin(half);
	quaternion[3] = (float)cos(half);
	nbt_set(parts, key, new_floats(quaternion, 4));
}

void transformation_split(struct nbt *data)
{
	struct nbt *given = nbt_get(data, "transformation");
	float elements[16];

	if (read_floats(given, elements, 16)) {
		nbt_set(data, "transformation", split_matrix(elements));
		return;
	}
	convert_axis_angle(given, "left_rotation");
	convert_axis_angle(given, "right_rotation");
}
