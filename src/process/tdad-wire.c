#include "process/tdad-wire.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

typedef union {
  struct cmsghdr header;
  char bytes[CMSG_SPACE (sizeof (TdadWireMessage){ 0 }.fds)];
} Rights;

bool
tdad_wire_send (int socket, const TdadWireMessage *message)
{
  size_t size = message->n_fds * sizeof (int);
  Rights rights = { .bytes = { 0 } };
  struct msghdr packet = {
    .msg_iov = &(struct iovec){ (void *)&message->value, sizeof message->value },
    .msg_iovlen = 1,
    .msg_control = &rights,
    .msg_controllen = size > 0 ? CMSG_SPACE (size) : 0,
  };

  rights.header.cmsg_len = CMSG_LEN (size);
  rights.header.cmsg_level = SOL_SOCKET;
  rights.header.cmsg_type = SCM_RIGHTS;
  memcpy (rights.bytes + CMSG_LEN (0), message->fds, size);
  return TEMP_FAILURE_RETRY (sendmsg (socket, &packet, MSG_NOSIGNAL)) > 0;
}

bool
tdad_wire_receive (int socket, TdadWireMessage *message)
{
  Rights rights = { .bytes = { 0 } };
  struct msghdr packet = {
    .msg_iov = &(struct iovec){ &message->value, sizeof message->value },
    .msg_iovlen = 1,
    .msg_control = &rights,
    .msg_controllen = sizeof rights,
  };
  ssize_t length = TEMP_FAILURE_RETRY (recvmsg (socket, &packet, MSG_CMSG_CLOEXEC));

  if (length == 0)
    errno = EPIPE;
  if (length <= 0)
    return false;

  size_t size = packet.msg_controllen > 0 ? rights.header.cmsg_len - CMSG_LEN (0) : 0;
  memcpy (message->fds, rights.bytes + CMSG_LEN (0), size);
  message->n_fds = (int)(size / sizeof (int));
  return true;
}

int
tdad_wire_pack (const char *const *words)
{
  int file = memfd_create ("tdad-words", MFD_CLOEXEC);

  for (; file >= 0 && *words != NULL; words++) {
    ssize_t size = (ssize_t)strlen (*words) + 1;

    if (write (file, *words, size) != size) {
      close (file);
      return -1;
    }
  }
  return file;
}

const char **
tdad_wire_unpack (int file)
{
  off_t size = lseek (file, 0, SEEK_END);

  if (size < 0)
    return NULL;

  /* A word takes at least a byte, so this is room for the list and, after it, the text. */
  const char **words = calloc (size + 1, sizeof (char *) + 1);
  if (words == NULL)
    return NULL;

  char *text = (char *)(words + size + 1);
  if (pread (file, text, size, 0) != size) {
    free ((void *)words);
    return NULL;
  }
  for (const char **word = words, *at = text; at < text + size; at += strlen (at) + 1)
    *word++ = at;
  return words;
}
