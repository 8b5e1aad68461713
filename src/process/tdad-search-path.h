#pragma once
#include <glib.h>

/* Finds the user's programs, on a PATH that includes the folders of the user's login shell. */

/* Asks $SHELL, once and in a thread, for the PATH that it gives a login. A desktop launcher's own
 * lacks the folders that npm, nvm and pipx install into. Call it from the main thread. */
void tdad_search_path_ask_login_shell (void);

/* The PATH for finding and starting the user's programs: ours, then the login shell's other
 * folders. Every thread but the one that asked waits for a shell that has yet to answer.
 * Where Flatpak has lost ours, the shell is always asked, and its folders come first. */
char *tdad_search_path_dup (void);

/* The absolute path on the host of one of the user's programs, or NULL. */
char *tdad_search_path_find (const char *name);
