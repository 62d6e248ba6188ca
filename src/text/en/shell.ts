export const shell = {
  close: 'Close',
  failure: { notLoaded: 'Its script could not be loaded.' },
};
