import { Client } from '@elastic/elasticsearch';
import { Pool } from 'pg';
import { Resend } from 'resend';

export const pool = new Pool({ connectionString: process.env.DATABASE_URL });
export const mail = new Resend(process.env.RESEND_API_KEY);
export const search = new Client({ node: process.env.SEARCH_URL });
export const model = 'openai/gpt-4.1';
