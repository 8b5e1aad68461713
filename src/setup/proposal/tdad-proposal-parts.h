#pragma once
#include "setup/proposal/tdad-proposal.h"

/* What the files of this folder share. */

#define TDAD_VITE_WRAPPER TDAD_FOLDER "/vite.config.mjs"

/* The folders that have a package.json: the root first, as "". */
GPtrArray *tdad_proposal_list_packages (const char *root);

/* @command, to be run in @folder. */
char *tdad_proposal_dup_in_folder (const char *folder, const char *command);

/* Adds the servers in package scripts. @web_server is the command in Playwright's config, or NULL.
 */
void tdad_proposal_add_scripts (TdadProposal *self, const char *root, const char *web_server);

/* The first group of the first match, or NULL. @text may be NULL. */
char *tdad_proposal_capture (const char *pattern, const char *text);
