#pragma once
#include <glib.h>

/* The host and the repository's path in a remote's URL. */
typedef struct {
  char *host; /* without user or port */
  char *path; /* `acme/shop` */
  gboolean is_ssh;
} TdadForgeAddress;

/* Returns FALSE for a local path. */
gboolean tdad_forge_address_parse (TdadForgeAddress *self, const char *url);

/* Blocks. Replaces an alias from the user's ssh configuration with the forge's own name. */
void tdad_forge_address_resolve_alias (TdadForgeAddress *self, const char *folder);

void tdad_forge_address_clear (TdadForgeAddress *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TdadForgeAddress, tdad_forge_address_clear)
