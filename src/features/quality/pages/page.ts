import { hash } from 'node:crypto';
import { html, raw } from 'hono/html';
import { STYLE } from './style.js';

/** Built with the `html` tag, which escapes every string put into it. */
export type Markup = ReturnType<typeof html>;

export interface PageParts {
  title: string;
  body: Markup;
  /** Runs in the browser. Its source is copied, so it can use nothing from outside itself. */
  script?(): void;
}

/** A whole page. Its policy lets it load nothing, and run no script but its own. */
export function page({ title, body, script }: PageParts): string {
  const code = script ? `(${script})();` : '';
  const policy = [
    "default-src 'none'",
    "style-src 'unsafe-inline'",
    `script-src 'sha256-${hash('sha256', code, 'base64')}'`,
    "connect-src 'self'",
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
  return String(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${raw(STYLE)}</style>
</head>
<body>${body}<script>${raw(code)}</script></body>
</html>
`);
}
