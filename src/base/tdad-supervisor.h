#pragma once

/* tdad-supervisor FLAGS COMMAND [ARGUMENT…]
 *
 * FLAGS holds any of the letters below, or `-`. The supervisor writes the command's exit code to
 * the lifeline as one byte. The end of input on the lifeline, which also comes when TDAD is
 * killed, makes it stop everything. It exits when nothing is left. */

#define TDAD_SUPERVISOR_LIFELINE 3
#define TDAD_SUPERVISOR_PTY 't'    /* stdout becomes the command's controlling terminal */
#define TDAD_SUPERVISOR_LINGER 'l' /* the command's exit does not stop the rest */
