import { knob } from '../knob';
import { counted } from './common';

export const room = {
  handIn: {
    title: 'Hand in your results',
    help: 'Send this link to your trainer. Nothing is uploaded.',
    contents: (lessons: number, challenges: number): string =>
      `It holds your first guesses in ${counted(lessons, 'lesson')}, and your attempts at ${counted(challenges, 'challenge')}.`,
    name: knob('Your name', 'As your trainer knows you.'),
    link: { label: 'Link' },
    copy: 'Copy link',
    copied: 'Copied.',
  },
  room: {
    title: 'The room’s results',
    help: 'Every attempt is replayed and checked in this browser.',
    links: knob(
      'Links',
      'Paste the links that learners handed in. Text around them is ignored. Of two links from one learner, the later counts.',
    ),
    atLine: (line: number, problem: string): string => `Line ${line}: ${problem}`,
    noChallenge: 'This link is a single run. Ask for the link from “Hand in”.',
    unreadable: (name: string): string => `An attempt by ${name} could not be read.`,
    untrusted:
      'A challenge with a code under its title was judged by the learner’s own copy. Paste your link to that challenge too, to judge it as you issued it.',
    none: 'There is no learner’s link in this text.',
    replaying: 'Replaying…',
    count: (learners: number): string => counted(learners, 'learner'),
    download: 'Download CSV',
  },
  table: {
    name: 'Name',
    solved: 'Solved',
    unsolved: 'Not yet',
    invalid: 'Does not count',
    sawSolution: 'saw the solution',
    score: (lost: string, cost: string): string => `${lost} lost, ${cost}`,
    finished: 'Finished',
    begun: 'Begun',
    right: (right: number, all: number): string => `${right} of ${all} right`,
    solvedBy: (some: number, all: number): string => `${some} of ${all} solved it`,
    finishedBy: (some: number, all: number): string => `${some} of ${all} finished`,
    open: 'Open this attempt',
    answer: 'the answer',
  },
};
