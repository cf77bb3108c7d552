/* Tell a live frame from a dead one's remains.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef ZZAN_VERDICT_LIVENESS_H
#define ZZAN_VERDICT_LIVENESS_H

#include "stack/record.h"
#include "verdict/hit.h"

/* Return true if RECORD, in which HIT lies, is shown to belong to a call
   that has not ended.  Where there is no proof, return false.  */
bool zzan_frame_alive_p (const struct zzan_frame_record *record,
			 const struct zzan_hit *hit);

#endif /* ZZAN_VERDICT_LIVENESS_H */
