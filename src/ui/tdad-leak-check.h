#pragma once

/* What is allocated between these two is left out of AddressSanitizer's leak check. */
void tdad_leak_check_pause (void);
void tdad_leak_check_resume (void);
