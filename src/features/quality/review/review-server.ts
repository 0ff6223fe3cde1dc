import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { z } from 'zod';
import type { Origins } from '../../../domain/kinds/record-kind.js';
import { type Review, reviewSchema } from '../../../domain/records/reviews.js';
import type { Row } from '../../../domain/records/row.js';
import { codeOf, InputError, messageOf } from '../../../lib/errors.js';
import { FORMAT } from '../../../lib/package-info.js';
import { LONGEST_COMMENT, reviewPage } from './review-page.js';

const ADDRESS = '127.0.0.1';
/** Any other name may be another site's, pointed at this machine. The port is free, for the sake of SSH tunnels. */
const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/;
const MOST_BODY_BYTES = 64 * 1024;

/** What is left out stays as it is. `basis` is the stored comment that the new one was begun from. */
const changeSchema = z.object({
  id: reviewSchema.shape.id,
  decision: reviewSchema.shape.decision.optional(),
  comment: z.string().max(LONGEST_COMMENT).optional(),
  basis: z.string().optional(),
});

function changed(stored: Review | undefined, { id, decision, comment, basis }: z.output<typeof changeSchema>): Review {
  const before = stored?.comment ?? '';
  // Another tab has written one meanwhile.
  const kept =
    comment !== undefined && basis !== undefined && basis !== before && !comment.includes(before) ? `${before}\n` : '';
  return {
    format: FORMAT,
    id,
    decision: decision ?? stored?.decision ?? 'undecided',
    comment: (kept + (comment ?? before)).trim().toWellFormed(),
    at: new Date().toISOString(),
  };
}

export interface ReviewSubject {
  title: string;
  rows: readonly Row[];
  origins: Origins;
  /** The latest reviews, those of another command included. */
  reviews(): ReadonlyMap<string, Review>;
  /** Returns only when the review is on disk. */
  save(row: Row, review: Review): void;
}

export interface ReviewServer {
  /** The page's address, with the token without which nothing is served. */
  url: string;
  /** Settles when the server has stopped, by `close` or by the page's Finish. */
  closed: Promise<void>;
  close(): void;
}

function reviewApp({ title, rows, origins, reviews, save }: ReviewSubject, token: string, finish: () => void): Hono {
  const byId = new Map(rows.map((row) => [row.id, row]));
  const app = new Hono();
  app.use(secureHeaders({ xFrameOptions: 'DENY', referrerPolicy: 'same-origin', strictTransportSecurity: false }));
  app.use(async (context, next) => {
    const { req } = context;
    const [host = '', origin] = [req.header('host'), req.header('origin')];
    const given = Buffer.from((req.method === 'POST' ? req.header('x-review-token') : req.query('token')) ?? '');
    context.header('cache-control', 'no-store');
    if (!LOOPBACK_HOST.test(host) || (origin !== undefined && origin !== `http://${host}`)) {
      return context.text('Only the review page itself may call this server', 403);
    }
    if (given.length === token.length && timingSafeEqual(given, Buffer.from(token))) return next();
    return context.text('Open the whole address that the review command printed, with its token', 403);
  });
  app.get('/', (context) => context.html(reviewPage(title, rows, origins, reviews())));
  const states = (): Review[] => [...reviews().values()].filter(({ id }) => byId.has(id));
  const limit = bodyLimit({ maxSize: MOST_BODY_BYTES, onError: (context) => context.text('Too long', 413) });
  app.post('/decisions', limit, async (context) => {
    const { data } = changeSchema.safeParse(await context.req.json().catch(() => undefined));
    const row = data && byId.get(data.id);
    if (!row) return context.text('That is not a decision on a record of this sample', 400);
    save(row, changed(reviews().get(row.id), data));
    return context.json(states());
  });
  app.post('/states', (context) => context.json(states()));
  app.post('/finish', (context) => {
    finish();
    return context.json(states());
  });
  return app.onError((error, context) => context.text(error.message, 500));
}

/** Serves the review page on loopback. Port 0 takes any free one. */
export async function serveReview(subject: ReviewSubject, port: number): Promise<ReviewServer> {
  const token = randomBytes(24).toString('hex');
  let finished = false;
  const app = reviewApp(subject, token, () => {
    finished = true;
  });
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  const server = createServer((request, response) => {
    response.once('close', () => finished && close());
    void listener(request, response);
  });
  const close = (): void => server.close().closeAllConnections();
  await once(server.listen(port, ADDRESS), 'listening').catch((error: unknown) => {
    const cause = codeOf(error) === 'EADDRINUSE' ? 'it is in use' : messageOf(error);
    throw new InputError({ field: '--port', message: `cannot listen on ${port}: ${cause}. Choose another, or none.` });
  });
  return {
    url: `http://${ADDRESS}:${(server.address() as AddressInfo).port}/?token=${token}`,
    closed: once(server, 'close').then(() => {}),
    close,
  };
}
