import type { Library } from '../library.js';
import axios from './axios.js';
import cloudflareEmail from './cloudflare-email.js';
import discord from './discord.js';
import fetchClients from './fetch-clients.js';
import mailgun from './mailgun.js';
import nodeRequests from './node-requests.js';
import nodemailer from './nodemailer.js';
import octokit from './octokit.js';
import postmark from './postmark.js';
import resend from './resend.js';
import sendgrid from './sendgrid.js';
import ses from './ses.js';
import slack from './slack.js';
import sns from './sns.js';
import stripe from './stripe.js';
import telegram from './telegram.js';
import twilio from './twilio.js';

export const actions: Library[] = [
  axios,
  cloudflareEmail,
  discord,
  fetchClients,
  mailgun,
  nodeRequests,
  nodemailer,
  octokit,
  postmark,
  resend,
  sendgrid,
  ses,
  slack,
  sns,
  stripe,
  telegram,
  twilio,
];
