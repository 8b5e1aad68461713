#include "ui/diff/tdad-line-pairs.h"

/* A run with more combinations is paired in order, so that the cost stays linear. */
#define MOST_COMBINATIONS 4096
#define LEAST_PERCENT_ALIKE 35
#define N_WORDS 4

/* The pairs of characters in a line, hashed into bits. */
typedef struct {
  guint64 bits[N_WORDS];
} Sketch;

static Sketch
sketch_line (const TdadPatchLine *line)
{
  Sketch sketch = { 0 };
  guint before = 0;

  for (const char *p = line->text; *p; p++) {
    if (*p == ' ' || *p == '\t')
      continue;

    guint bit = (before * 37 + (guchar)*p) % (N_WORDS * 64);
    sketch.bits[bit / 64] |= G_GUINT64_CONSTANT (1) << bit % 64;
    before = (guchar)*p;
  }
  return sketch;
}

/* 0 for lines that have too little in common. One close pair outweighs two loose ones. */
static int
rate_likeness (const Sketch *a, const Sketch *b)
{
  int n_shared = 0;
  int n_all = 0;

  for (guint i = 0; i < N_WORDS; i++) {
    n_shared += __builtin_popcountll (a->bits[i] & b->bits[i]);
    n_all += __builtin_popcountll (a->bits[i] | b->bits[i]);
  }

  int percent = n_all > 0 ? n_shared * 100 / n_all : 0;
  return percent >= LEAST_PERCENT_ALIKE ? percent * percent * percent : 0;
}

static void
pair (int *partners, int removed, int added)
{
  partners[removed] = added;
  partners[added] = removed;
}

/* Finds the pairs whose likeness has the highest sum. */
static void
pair_by_likeness (const TdadPatchFile *file, int *partners, int first, int n_removed, int n_added)
{
  int stride = n_added + 1;
  g_autofree Sketch *sketches = g_new0 (Sketch, n_removed + n_added);
  g_autofree int *best = g_new0 (int, (gsize)(n_removed + 1) * stride);

  for (int i = 0; i < n_removed + n_added; i++)
    sketches[i] = sketch_line (tdad_patch_file_get_line (file, first + i));
  for (int r = n_removed - 1; r >= 0; r--)
    for (int a = n_added - 1; a >= 0; a--) {
      int *cell = &best[r * stride + a];
      int paired = cell[stride + 1] + rate_likeness (&sketches[r], &sketches[n_removed + a]);

      *cell = MAX (paired, MAX (cell[1], cell[stride]));
    }
  for (int r = 0, a = 0; r < n_removed && a < n_added;) {
    const int *cell = &best[r * stride + a];
    int likeness = rate_likeness (&sketches[r], &sketches[n_removed + a]);

    if (likeness > 0 && *cell == cell[stride + 1] + likeness)
      pair (partners, first + r++, first + n_removed + a++);
    else if (*cell == cell[stride])
      r++;
    else
      a++;
  }
}

static int
count_run (const TdadPatchFile *file, int first, TdadLineKind kind)
{
  int end = first;

  while (end < (int)file->lines->len && tdad_patch_file_get_line (file, end)->kind == kind)
    end++;
  return end - first;
}

int *
tdad_line_pairs_new (const TdadPatchFile *file)
{
  int *partners = g_new (int, file->lines->len + 1);

  memset (partners, -1, (file->lines->len + 1) * sizeof *partners);
  for (int first = 0; first < (int)file->lines->len;) {
    int n_removed = count_run (file, first, TDAD_LINE_REMOVED);
    int n_added = count_run (file, first + n_removed, TDAD_LINE_ADDED);
    gint64 n_combinations = (gint64)n_removed * n_added;

    if (n_combinations > 1 && n_combinations <= MOST_COMBINATIONS)
      pair_by_likeness (file, partners, first, n_removed, n_added);
    else
      for (int i = 0; i < MIN (n_removed, n_added); i++)
        pair (partners, first + i, first + n_removed + i);
    first += MAX (n_removed + n_added, 1);
  }
  return partners;
}
