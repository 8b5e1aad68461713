const { readFileSync } = require('node:fs');
const { text } = require('node:stream/consumers');
const { total } = require('./total.cjs');

const FILES = {
  '/': 'public/index.html',
  '/other.html': 'public/other.html',
  '/assets/bundle.js': 'dist/bundle.js',
  '/vendor/library.js': 'node_modules/library/library.js',
};

require('node:http').createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://localhost');
  const body = await text(request);
  console.log(request.method, request.url);

  if (pathname in FILES) {
    response.setHeader('content-type', pathname.endsWith('.js') ? 'text/javascript' : 'text/html');
    response.end(readFileSync(FILES[pathname]));
  } else if (pathname === '/total') {
    response.end(String(total(Number(searchParams.get('count')))));
  } else if (pathname === '/session') {
    console.log('refused', JSON.parse(body).password, 'with', readFileSync('.env', 'utf8').match(/=(sk.*)/)[1]);
    response.writeHead(401, { 'set-cookie': 'sid=cookie-value-1', 'cache-control': 'no-store' });
    response.end('{"problem":"no such user","accessToken":"token-value-1"}');
  } else if (pathname === '/flood') {
    for (let i = 0; i < 100; i++) process.stdout.write(`${'noise '.repeat(166)}\n`.repeat(1000));
    process.stdout.write(Buffer.from('\xff\x1b[31mlast words\n', 'latin1'), () => response.end('x'.repeat(30e6)));
  } else if (pathname === '/binary') {
    response.end(Buffer.from([0, 255, 1]));
  } else if (pathname === '/events') {
    response.write('never ends');
  } else {
    response.writeHead(404).end(Buffer.from('not \xff here', 'latin1'));
  }
}).listen(process.env.PORT, '127.0.0.1');
