import type { Library } from '../library.js';
import { gives } from '../common-roles.js';

export default {
  name: 'Google Calendar and Sheets',
  packages: ['googleapis', '@googleapis/calendar', '@googleapis/sheets'],
  aliases: {
    $calendar: ['google.calendar()', 'calendar()', 'calendar_v3.Calendar()'],
    $sheets: ['google.sheets()', 'sheets()', 'sheets_v4.Sheets()'],
  },
  members: {
    '$calendar.{events,calendarList,calendars}.{get,list,instances}()': gives('$record'),
    '$calendar.freebusy.query()': gives('$record'),
    '$sheets.spreadsheets.get()': gives('$record'),
    '$sheets.spreadsheets.values.{get,batchGet}()': gives('$record'),
  },
} satisfies Library;
