-- Appends a round's commands, each to its game's stream. It knows nothing of the rules.
--
-- In:  for each game {id, cursor, waited, command, waited, command, ...}, as MessagePack; the
--      workers' channel; and the caller's time. Redis's own may step, so it is not used here.
-- Out: for each game, the tickets of its new commands and the {ticket, command} pairs that stood
--      after the cursor; and, if there are other workers, how many listen to each game's channel.
--
-- A ticket is a time in microseconds: when the command reached its worker, `waited` ago. It is kept
-- above the stream's top and the caller's cursor, since workers' clocks differ a little.

local now = tonumber(ARGV[3])
local call, format = redis.call, string.format
local placed, listeners = {}, {}
local games = cmsgpack.unpack(ARGV[1])

for g, game in ipairs(games) do
  local key, top = 'piles:line:' .. game[1], game[2]
  local cursor = format('%d', top)
  local tickets, earlier = {}, {}

  -- Read backwards, Redis stops at the cursor. Forwards, it would walk a whole node to reach it.
  local entries = call('XREVRANGE', key, '+', cursor .. '-1')
  for e = #entries, 1, -1 do
    top = tonumber(string.sub(entries[e][1], 1, -3))
    earlier[#earlier + 1] = { top, entries[e][2][2] }
  end

  for i = 3, #game, 2 do
    top = math.max(now - game[i], top + 1)
    tickets[#tickets + 1] = top
    local id = format('%d-0', top)
    -- Only what is behind a committed cursor is trimmed. A length limit could drop undecided entries.
    if not call('XADD', key, 'NOMKSTREAM', 'MINID', '~', cursor, id, 'c', game[i + 1]) then
      -- A game that outlasts its stream carries on, as it does when Redis has been emptied.
      call('XADD', key, id, 'c', game[i + 1])
      call('EXPIRE', key, '3600')
    end
  end
  placed[g] = { tickets, earlier }
end

if call('PUBSUB', 'NUMSUB', ARGV[2])[2] > 1 then
  local channels = {}
  for g, game in ipairs(games) do channels[g] = ARGV[2] .. ':' .. game[1] end
  local counts = call('PUBSUB', 'NUMSUB', unpack(channels))
  for g = 1, #games do listeners[g] = counts[2 * g] end
end

return cmsgpack.pack({ placed, listeners })
