import { gives } from './shop.js';

const helpers = `
  import { createClient } from '@supabase/supabase-js';
  const realtime = createClient(process.env.URL, process.env.KEY);`;

gives([], {
  'an address in a broadcast is only its content': {
    helpers,
    body: `await realtime.channel('inbox').send({
      type: 'broadcast',
      event: 'changed',
      payload: { email: input.email },
    });`,
  },
});

gives(['no-proposal-recipient'], {
  'an address that an unknown channel is given may be its destination': `
    await vendor.channel('inbox').send({ payload: { email: input.email } });`,
});
