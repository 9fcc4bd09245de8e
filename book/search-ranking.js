// Orders the search's results: first the pages that teach a term of the glossary, then the sections
// that have the reader's words side by side, then the rest. The builder appends this file to the
// search index (see crates/dotlings-book/src/glossary.rs).

"use strict";

/**
 * @typedef {{title: string, body: string}} IndexedSection
 * @typedef {{ref: string, doc: IndexedSection}} SearchHit
 */

(() => {
  /** @type {{glossary: [string, string][], doc_urls: string[], index: {documentStore: {docs: IndexedSection[]}}}} */
  const { glossary, doc_urls: urls, index } = Reflect.get(window, "search");
  const sections = urls.map((url, ref) => ({ url, ref: String(ref), doc: index.documentStore.docs[ref] }));

  /**
   * A text's words between spaces, with no capitals, punctuation or plural endings.
   * @param {string} text
   */
  const words = (text) => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `.replaceAll("s ", " ");

  const terms = glossary.map(([name, url]) => ({ name: words(name), url }));

  /**
   * The section at this address. For a whole page, the section that introduces the phrase.
   * @param {string} url
   * @param {string} phrase
   * @returns {SearchHit[]}
   */
  function teaching(url, phrase) {
    const candidates = sections.filter((section) => section.url === url || section.url.startsWith(`${url}#`));
    const inTitle = candidates.filter(({ doc }) => words(doc.title).includes(phrase));
    // "False sharing" is more to the point than "Reductions and false sharing".
    inTitle.sort((first, second) => first.doc.title.length - second.doc.title.length);
    const inBody = candidates.filter(({ doc }) => words(doc.body).includes(phrase));
    return [...inTitle, ...inBody, ...candidates].slice(0, 1);
  }

  const { prototype } = Reflect.get(window, "elasticlunr").Index;
  const searchByWords = prototype.search;

  /**
   * @param {string} query
   * @param {object} options
   * @returns {SearchHit[]}
   */
  prototype.search = function (query, options) {
    const phrase = words(query);
    /** @type {SearchHit[]} */
    const hits = searchByWords.call(this, query, options);
    const taught = terms.filter(({ name }) => name === phrase).flatMap(({ url }) => teaching(url, phrase));
    const isPhrase = phrase.trim().includes(" ");
    const exact = isPhrase ? hits.filter(({ doc }) => words(`${doc.title} ${doc.body}`).includes(phrase)) : [];
    // A map keeps each section in the place where it first came.
    return [...new Map([...taught, ...exact, ...hits].map((hit) => [hit.ref, hit])).values()];
  };
})();
