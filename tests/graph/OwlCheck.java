import java.io.File;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.*;
import org.semanticweb.owlapi.profiles.*;

/** Loads a file as Protégé does, and prints what the OWL API makes of it. */
public class OwlCheck {
    public static void main(String[] arguments) throws Exception {
        OWLOntology ontology = OWLManager.createOWLOntologyManager()
            .loadOntologyFromOntologyDocument(new File(arguments[0]));
        for (OWLProfile profile : new OWLProfile[] {new OWL2DLProfile(), new OWL2ELProfile()}) {
            for (OWLProfileViolation violation : profile.checkOntology(ontology).getViolations()) {
                System.out.println("violation\t" + profile.getName() + "\t" + violation);
            }
        }
        ontology.getFormat().getOntologyLoaderMetaData().get().getUnparsedTriples()
            .forEach(triple -> System.out.println("violation\tunparsed\t" + triple));
        ontology.axioms().forEach(axiom -> axiom.annotations()
            .filter(note -> note.getProperty().getIRI().toString().endsWith("#weight"))
            .forEach(note -> System.out.println("weight\t" + axiom.getAxiomType() + "\t"
                + note.getValue().asLiteral().get().getLiteral())));
    }
}
