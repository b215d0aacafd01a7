import type { Library } from '../library.js';
import axios from './axios.js';
import cloudflareEmail from './cloudflare-email.js';
import discord from './discord.js';
import fetchClients from './fetch-clients.js';
import mailgun from './mailgun.js';
import nodemailer from './nodemailer.js';
import octokit from './octokit.js';
import postmark from './postmark.js';
import resend from './resend.js';
import sendgrid from './sendgrid.js';
import ses from './ses.js';
import slack from './slack.js';
import stripe from './stripe.js';
import telegram from './telegram.js';
import twilio from './twilio.js';

export const actions: Library[] = [
  axios,
  cloudflareEmail,
  discord,
  fetchClients,
  mailgun,
  nodemailer,
  octokit,
  postmark,
  resend,
  sendgrid,
  ses,
  slack,
  stripe,
  telegram,
  twilio,
];
