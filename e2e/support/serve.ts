import { createServer } from 'node:http';
import sirv from 'sirv';

// A plain static host: it has the site under a sub-path and nothing anywhere else.
const [site = '', base = '/', port = ''] = process.argv.slice(2);
// Files may be cached for ten minutes, as on GitHub Pages.
const serveFile = sirv(site, { maxAge: 600 });

createServer((request, response) => {
  if (!request.url?.startsWith(base)) {
    response.writeHead(404).end();
    return;
  }
  request.url = request.url.slice(base.length - 1);
  serveFile(request, response);
}).listen(Number(port), '127.0.0.1');
