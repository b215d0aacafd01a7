CREATE TABLE purchase_orders (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  status text NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'received')),
  -- What the supplier wrote on the delivery note.
  notes text NOT NULL DEFAULT '',
  notes_trust text NOT NULL DEFAULT 'untrusted' CHECK (notes_trust IN ('untrusted', 'staff')),
  clerk_remark text NOT NULL DEFAULT ''
);
