/* Places for a pointer, in an unchecked library.  */

static void *in_data = &in_data, *in_bss;
static __thread void *in_tls;

void *
place (int which)
{
  return which == 0 ? &in_data : which == 1 ? &in_bss : &in_tls;
}
