#include "fork/order_hash.h"

#include <openssl/evp.h>

struct order_hash {
	EVP_MD_CTX *context;
	bool started;
};

/* A hash that went wrong in silence could make two forks match. */
static void require(int succeeded)
{
	if (!succeeded)
		g_error("OpenSSL cannot compute SHA-256");
}

struct order_hash *order_hash_new(void)
{
	struct order_hash *hash = g_new0(struct order_hash, 1);

	hash->context = EVP_MD_CTX_new();
	require(hash->context && EVP_DigestInit_ex(hash->context, EVP_sha256(), NULL));
	return hash;
}

void order_hash_free(struct order_hash *hash)
{
	EVP_MD_CTX_free(hash->context);
	g_free(hash);
}

void order_hash_add(struct order_hash *hash, const char *uuids, size_t length)
{
	if (hash->started)
		require(EVP_DigestUpdate(hash->context, ":", 1));
	require(EVP_DigestUpdate(hash->context, uuids, length));
	hash->started = true;
}

void order_hash_finish(struct order_hash *hash, char text[FORK_HASH_LENGTH + 1])
{
	unsigned char digest[EVP_MAX_MD_SIZE];

	require(EVP_DigestFinal_ex(hash->context, digest, NULL));
	for (size_t i = 0; i < FORK_HASH_LENGTH / 2; i++)
		g_snprintf(text + 2 * i, 3, "%02x", digest[i]);
}
