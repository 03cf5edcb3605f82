import { parseArgs } from 'node:util';

const usage = (names) => `usage: run TARGET [TARGET...] [options]

targets: ${names.join(', ')}

  --tables N     tables in play, or where --capacity starts looking (10)
  --players P    players a table, 2 to 8 (4)
  --rate R       actions a second for each player (4)
  --seconds S    length of a measurement (10)
  --capacity     find the most tables with p99 <= 100 ms and 95% of the load served
  --command CMD  piles only: the shell command that starts it (this clone's scripts/serve)
  --url URL      piles only: use a server that is already running on loopback
  --pid PID      with --url: that server's top process, for its CPU and memory`;

const FLAGS = {
  tables: { type: 'string', default: '10' },
  players: { type: 'string', default: '4' },
  rate: { type: 'string', default: '4' },
  seconds: { type: 'string', default: '10' },
  capacity: { type: 'boolean', default: false },
  command: { type: 'string', default: '"$PILES_CLONE/scripts/serve"' },
  url: { type: 'string' },
  pid: { type: 'string' },
  help: { type: 'boolean' },
};

export const MAX_TABLES = 4000;

export function parseOptions(args, names) {
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  if (values.help || !positionals.length || !positionals.every((name) => names.includes(name))) {
    throw new Error(usage(names));
  }

  const integer = (flag, min, max) => {
    const value = Number(values[flag]);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    throw new Error(`--${flag} must be a whole number from ${min} to ${max}`);
  };

  return {
    targets: positionals,
    tables: integer('tables', 1, MAX_TABLES),
    players: integer('players', 2, 8),
    rate: integer('rate', 1, 1000),
    seconds: integer('seconds', 1, 3600),
    capacity: values.capacity,
    command: values.command,
    url: values.url && loopbackOrigin(values.url),
    pid: values.pid && integer('pid', 1, 2 ** 22),
  };
}

function loopbackOrigin(text) {
  const url = URL.canParse(text) && new URL(text);
  if (url.protocol === 'http:' && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname)) {
    return url.origin;
  }
  throw new Error('--url must be an http:// address on loopback');
}
