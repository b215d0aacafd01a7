import type { Library } from '../library.js';
import axios from './axios.js';
import nodemailer from './nodemailer.js';
import resend from './resend.js';
import sendgrid from './sendgrid.js';
import slack from './slack.js';
import stripe from './stripe.js';
import twilio from './twilio.js';

export const actions: Library[] = [axios, nodemailer, resend, sendgrid, slack, stripe, twilio];
